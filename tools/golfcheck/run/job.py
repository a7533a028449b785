"""How a solution's process is started."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Start:
    seed: int = 0  # of Python's hashes
    cold: bool = False  # a new interpreter for each run of a program, and not a fork
    deep: bool = False  # with 100 times the depth of recursion
