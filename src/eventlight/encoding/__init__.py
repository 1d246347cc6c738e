"""From characters to an encoder's input: sentences, subwords, windows, groups of like length, and the cache."""
