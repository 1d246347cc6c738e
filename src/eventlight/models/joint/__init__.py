"""The joint model: the four papers' heads on one pass of one encoder."""
