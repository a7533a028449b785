"""Finding wrong answers that the written cases accept. Mutations propose; the judge tells."""
