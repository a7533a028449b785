"""What `lookup` is asked for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from golfcheck.shorten.syntax.trees import parse

Value = int | str


@dataclass(frozen=True)
class Table:
    """A key has a value for each variable. If `truthy`, only the truth of a result matters."""

    rows: Mapping[tuple[Value, ...], Value]
    variables: tuple[str, ...] = ("x",)
    truthy: bool = False

    def results_of(self, expression: str) -> list[Any]:
        """What Python itself makes of an expression of ours, on each key."""
        code = compile(parse(expression, "eval"), "<lookup>", "eval")
        return [eval(code, dict(zip(self.variables, key, strict=True))) for key in self.rows]

    def is_given_by(self, expression: str) -> bool:
        try:
            results = self.results_of(expression)
        except (ArithmeticError, LookupError, ValueError, TypeError, MemoryError):
            return False
        if self.truthy:
            return list(map(bool, results)) == list(map(bool, self.rows.values()))
        return results == list(self.rows.values())
