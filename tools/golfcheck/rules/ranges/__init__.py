"""The ranges of parameters: which values they hold, and how to list, draw, edit and shrink those.

A new kind of range is a file with one subclass of `Range` (base.py), and a row in kinds.py.
choice.py is the shortest example. A kind made of items can start from `Series`, and one that is a
part of another kind from `Narrowed`. Then run `make schema`, and add it to tests/small_ranges.py.

A seed must keep giving the same inputs, so the order in which random numbers are drawn matters.
"""
