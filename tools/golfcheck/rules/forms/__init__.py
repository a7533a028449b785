"""The options of an answer, and the calling convention that they add up to."""
