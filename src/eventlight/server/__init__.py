"""`eventlight serve`: extraction and a collection over HTTP. It needs the `server` extra."""
