"""Python source as a tree, and a tree as the shortest source."""
