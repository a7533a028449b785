"""The ranges of parameters: which values they hold, and how to list, draw, edit and shrink those.

parameters.py reads `inputs`, kinds.py each range in it, and keys.py the keys that they share.
`Inputs` (inputs.py) is what the search sees. dependent.py and related.py add bounds such as `0..n`.

A new kind of range is a file with one subclass of `Range` (base.py), and a row in kinds.py.
choice.py is the shortest example. A kind made of items can start from `Series`, and one that is a
part of another kind from `Narrowed`. Then run `make schema`, and add it to tests/small_ranges.py.

A seed must keep giving the same inputs, so the order in which random numbers are drawn matters.
"""
