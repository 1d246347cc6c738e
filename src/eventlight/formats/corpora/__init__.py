"""A reader for each annotated corpus, in the files that its makers publish."""
