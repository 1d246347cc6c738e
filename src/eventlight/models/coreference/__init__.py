"""Event coreference, by the compatibility of two mentions' arguments."""
