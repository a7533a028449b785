"""A source, and the steps that led to it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

Change = tuple[bytes, bytes]


class Record(NamedTuple):
    """The least size on the way to a version."""

    size: int
    steps_since: int


def change(old: bytes, new: bytes, margin: int) -> Change:
    """The part of `old` that was replaced and what replaced it, with some bytes on each side."""
    size = min(len(old), len(new))
    # The first byte that differs is the highest one of the exclusive or, which is quick to find.
    heads = int.from_bytes(old[:size]) ^ int.from_bytes(new[:size])
    start = size - (heads.bit_length() + 7) // 8
    size -= start
    tails = [int.from_bytes(text[len(text) - size :], "little") for text in (old, new)]
    end = size - ((tails[0] ^ tails[1]).bit_length() + 7) // 8
    start = max(0, start - margin)
    end = max(0, end - margin)
    return old[start : len(old) - end], new[start : len(new) - end]


@dataclass(frozen=True, eq=False)
class Version:
    """Source, and the step that made it from another version."""

    source: bytes
    tip: str = ""
    parent: "Version | None" = None

    @cached_property
    def record(self) -> Record:
        if self.parent is None or len(self.source) < self.parent.record.size:
            return Record(len(self.source), 0)
        return Record(self.parent.record.size, self.parent.record.steps_since + 1)

    @property
    def history(self) -> list["Version"]:
        """The versions from the first to this one."""
        versions = [self]
        while versions[-1].parent:
            versions.append(versions[-1].parent)
        return versions[::-1]

    def change(self, margin: int) -> Change:
        assert self.parent
        return change(self.parent.source, self.source, margin)
