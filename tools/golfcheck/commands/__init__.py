"""What each command does, and the shells over that: the command line and the pytest plugin."""
