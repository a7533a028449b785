"""A problem and its solutions: from a case file, a workspace or a command line."""
