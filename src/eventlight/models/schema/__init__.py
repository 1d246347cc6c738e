"""The schema model: events of types that are given in words, with a few examples or none."""
