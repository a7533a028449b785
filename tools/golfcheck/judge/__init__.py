"""Reaching a verdict. Start at loop.py: a job goes through trials, whose evidence is concluded."""
