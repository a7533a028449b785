"""A problem that a command line describes: a file of cases, and flags such as --ref."""
