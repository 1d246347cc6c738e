"""The flags of `serve`."""

from argparse import ArgumentParser

from eventlight.cli.collection_flags import add_wait_flag
from eventlight.cli.flag_values import as_path
from eventlight.server.settings import TOKEN_VARIABLE, Settings


def add_serve_flags(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [COLLECTION] [options]"
    about = "the file that `collect` made (without it, the server only extracts)"
    parser.add_argument("collection", type=as_path, nargs="?", metavar="COLLECTION", help=about)
    group = parser.add_argument_group("collection")
    group.add_argument("--create", action="store_true", help="start an empty collection if the file is missing")
    group.add_argument("--linker", metavar="DIR", help="a linker that you trained (default: the shipped one)")
    add_wait_flag(group)
    group = parser.add_argument_group("server")
    about = "the address to listen on; any but loopback needs a token (default: %(default)s)"
    group.add_argument("--host", default=Settings.host, metavar="ADDRESS", help=about)
    about = "0 takes any that is free (default: %(default)s)"
    group.add_argument("--port", type=int, default=Settings.port, metavar="N", help=about)
    about = f"a file with the token that requests must have (default: ${TOKEN_VARIABLE}, if it is set)"
    group.add_argument("--token_file", type=as_path, metavar="FILE", help=about)
    about = "another name by which clients reach the server, such as a proxy's; repeatable, and needs a token"
    group.add_argument("--allow_host", action="append", default=[], metavar="NAME", help=about)
    about = "the size of one request (default: %(default)s)"
    group.add_argument("--max_body", type=int, default=Settings.max_body, metavar="BYTES", help=about)
    about = "the requests with documents that may wait at a time (default: %(default)s)"
    group.add_argument("--max_queue", type=int, default=Settings.max_queue, metavar="N", help=about)
    parser.set_defaults(language=None, compact=None)
