"""The languages that golfcheck knows, and how each is counted."""
