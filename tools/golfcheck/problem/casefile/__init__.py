"""A problem, and the case file that describes it: reading one, and appending cases to one."""
