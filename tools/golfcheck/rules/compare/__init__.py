"""When an output is right. A comparison is one subclass of `Comparison`, listed in kinds.py."""
