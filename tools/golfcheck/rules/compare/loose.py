"""The comparisons that overlook one thing: spacing, letter case or order."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from golfcheck.core.values import frozen, plain
from golfcheck.rules.compare.base import Comparison, same_leaves
from golfcheck.rules.compare.printed import trimmed


class Lines(Comparison):
    """Returned text may differ as printed text may: at the ends of lines, and in final newlines."""

    name = "lines"

    def same_values(self, expected: Any, got: Any) -> bool:
        return same_leaves(partial(_same_by, trimmed), expected, got)


class Tokens(Comparison):
    name = "tokens"

    def same_values(self, expected: Any, got: Any) -> bool:
        return same_leaves(partial(_same_by, str.split), expected, got)

    def same_texts(self, expected: str, got: str) -> bool:
        return expected.split() == got.split()


class IgnoreCase(Comparison):
    name = "ignore_case"

    def same_values(self, expected: Any, got: Any) -> bool:
        return same_leaves(partial(_same_by, str.casefold), expected, got)

    def same_texts(self, expected: str, got: str) -> bool:
        return super().same_texts(expected.casefold(), got.casefold())


def _counted(items: Iterable[Any]) -> dict[Any, int]:
    """As a dict, since `==` is far slower on two counters."""
    return dict(Counter(map(frozen, items)))


def _same_by(key: Callable[[str], Any], expected: Any, got: Any) -> bool:
    if type(expected) is str is type(got):
        return bool(key(expected) == key(got))
    return bool(expected == got)


class Unordered(Comparison):
    """The same top-level items or lines, in any order. Repeats count."""

    name = "unordered"

    def same_values(self, expected: Any, got: Any) -> bool:
        expected = plain(expected)
        got = plain(got)
        if type(expected) is str is type(got):
            return self.same_texts(expected, got)
        if type(expected) in (list, set) and type(got) in (list, set):
            return len(expected) == len(got) and _counted(expected) == _counted(got)
        return bool(expected == got)

    def same_texts(self, expected: str, got: str) -> bool:
        return sorted(trimmed(expected).split("\n")) == sorted(trimmed(got).split("\n"))
