"""Grids, as inline SVG."""

from typing import Any

from golfcheck.core.values import plain
from golfcheck.judge.results import Failure
from golfcheck.report.grids import is_grid
from golfcheck.report.page.markup import Html, tag


def grid_pictures(failure: Failure) -> Html | None:
    """The input, the expected grid and the answer's, if both are grids."""
    case, got = failure.case, plain(failure.got)
    if not case or not is_grid(expected := plain(case.expected)) or not is_grid(got):
        return None
    inputs = [_grid("input", value) for value in map(plain, case.input) if is_grid(value)]
    return tag(
        "div", *inputs, _grid("expected", expected), _grid("got", got, expected), class_="grids"
    )


def _grid(name: str, grid: list[list[Any]], expected: list[list[Any]] | None = None) -> Html:
    width, height = max(map(len, grid)), len(grid)
    squares: dict[int, list[str]] = {}
    crosses = []
    for y, row in enumerate(grid):
        right = expected[y] if expected and y < len(expected) else []
        for x, digit in enumerate(row):
            squares.setdefault(int(digit), []).append(f"M{x} {y}h1v1h-1z")
            if expected and right[x : x + 1] != [digit]:
                crosses.append(f"M{x}.35 {y}.35l.3 .3m0-.3l-.3 .3")
    paths = [tag("path", d="".join(cells), class_=f"g{digit}") for digit, cells in squares.items()]
    paths += [tag("path", d="".join(crosses), class_=k) for k in ("halo", "cross") if crosses]
    caption = f"{name} {height}×{width}" + (f", {len(crosses)} wrong" if crosses else "")
    picture = tag(
        "svg",
        *paths,
        viewBox=f"0 0 {width} {height}",
        width=width * max(8, min(22, 150 // max(width, height))),
        role="img",
        aria_label=caption,
    )
    return tag("figure", picture, tag("figcaption", caption))
