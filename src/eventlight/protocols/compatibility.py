"""The keys in `meta` that make a document of two mentions a mined pair."""

# Its label: true or false.
COMPATIBLE = "compatible"
# How far apart its mentions stood, where they are from one document.
SENTENCE_DISTANCE = "sentence_distance"
