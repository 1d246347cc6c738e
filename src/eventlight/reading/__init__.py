"""Users' files to documents: the one way in, for every command. Nothing here imports torch."""
