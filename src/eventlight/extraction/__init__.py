"""Running exported models on text: loading them, chaining them, and doing that over many files and processes."""
