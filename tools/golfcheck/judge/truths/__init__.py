"""The sources of truth: what says which result is right for an input that no case has."""
