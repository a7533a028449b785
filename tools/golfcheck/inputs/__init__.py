"""Choosing inputs to try, and shrinking one that fails. Nothing here runs an answer."""
