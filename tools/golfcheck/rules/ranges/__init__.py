"""The ranges of parameters. A kind of range is one subclass of `Range`, listed in kinds.py."""
