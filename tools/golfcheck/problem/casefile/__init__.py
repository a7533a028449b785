"""The case file that describes a problem: reading one, and appending cases to one."""
