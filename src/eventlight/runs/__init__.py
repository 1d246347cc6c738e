"""Runs and studies: the folders that the commands write, and the work that fills them."""
