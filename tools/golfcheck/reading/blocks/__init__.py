"""Test cases as people post them. `read_block` in reader.py takes these steps:

1. posts.py finds the part of a post that has the cases, and prose.py sets its sentences aside.
2. A *layout* (layouts/) cuts the other lines into rows: an input and a result, still as text.
3. guards.py refuses rows that hold something which is no part of a case.
4. cases.py gives each column the one type that fits all of its cells.
5. surroundings.py refuses rows that the post shows to be an illustration.

A step that finds a line which does not fit raises `Misfit`. None of them guesses.
"""
