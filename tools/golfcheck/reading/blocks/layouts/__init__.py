"""The ways in which people set cases out.

A layout takes the lines of a block and gives a `Table`. It gives None if the block is not in that
layout, and raises `Misfit` if it is but for some line. `_tiers` in reader.py has their order.
"""
