"""ARC tasks, as the 2025 Google Code Golf Championship set them."""

from pathlib import Path
from typing import Any

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.reading.importers.draft import Draft, Findings, Skipped

_LISTS = ("train", "test", "arc-gen")
_RULES = {"entry": "p", "compare": "grid", "limits": {"time": 30}}


def is_task(data: Any) -> bool:
    return isinstance(data, dict) and any(isinstance(data.get(key), list) for key in _LISTS)


def read_task(path: Path, task: dict[str, Any]) -> Findings:
    """One problem, with a case for each pair of grids."""
    cases = []
    for key in _LISTS:
        if not isinstance(pairs := task.get(key, []), list):
            raise GolfcheckError(f'"{key}" must be a list of pairs of grids', path)
        for number, pair in enumerate(pairs, 1):
            name = f"{key} {number}"
            if not isinstance(pair, dict) or not _is_grid(pair.get("input")):
                raise GolfcheckError(f'{name} has no grid as its "input"', path)
            if "output" not in pair:
                yield Skipped(f"{path}, {name}", "it has no output")
            elif _is_grid(pair["output"]):
                cases.append(Case((pair["input"],), expected=pair["output"], name=name))
            else:
                raise GolfcheckError(f'{name} has no grid as its "output"', path)
    for key, value in task.items():
        if key not in _LISTS and isinstance(value, list | dict):
            yield Skipped(f'{path}, "{key}"', f"only {', '.join(_LISTS)} hold cases")
    yield Draft(path.stem, path, cases, _RULES, is_json=True)


def _is_grid(value: Any) -> bool:
    try:
        # `sum` is the quickest way to find out that a row holds nothing but whole numbers.
        return set(map(type, value)) == {list} and type(sum(map(sum, value))) is int
    except (TypeError, OverflowError):
        return False
