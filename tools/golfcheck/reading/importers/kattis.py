"""What a Kattis problem package says about its tests, in its legacy and its 2023 and 2025 forms."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, reduce
from pathlib import Path
from typing import Any

from golfcheck.core.files import read_text
from golfcheck.core.notation.nodes import Node
from golfcheck.core.notation.yaml_parser import parse
from golfcheck.rules.compare.kattis import Flags

CONFIG = "problem.yaml"
GROUP_CONFIGS = ("testdata.yaml", "test_group.yaml")
_FLAG_KEYS = ("output_validator_flags", "output_validator_args")
_NOT_ONE_RUN = {
    "interactive": "it is interactive, so its files are no inputs and outputs of a program",
    "multi-pass": "it runs a program several times, on inputs that its validator makes",
    "submit-answer": "it takes the answers themselves, and no program",
}
_OWN_VALIDATOR = "the package has a validator of its own, so the hook check must do its work"


class Package:
    """A test is named by its path, without the suffix of its files."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self._settings = cache(_settings_in)
        self.config = self._settings(home / CONFIG)
        self._kinds = _words(self.config.get("type")) + _words(self.config.get("validation"))

    @property
    def why_unusable(self) -> str | None:
        return next((_NOT_ONE_RUN[kind] for kind in self._kinds if kind in _NOT_ONE_RUN), None)

    def argv(self, test: Path) -> list[str]:
        return _words(self._nearest(test, ["args"]))

    def _nearest(self, test: Path, keys: Sequence[str]) -> Node | None:
        """A setting of the test itself, or else of the nearest group around it."""
        groups = [folder for folder in test.parents if self.home in folder.parents]
        files = [Path(f"{test}.yaml"), *(g / name for g in groups for name in GROUP_CONFIGS)]
        found = (self._settings(file).get(key) for file in files for key in keys)
        return next((node for node in found if node is not None), None)

    def rules(self, tests: Sequence[Path]) -> tuple[dict[str, Any], list[str]]:
        """The keys of the case file, and what they cannot say."""
        if any(self.home.glob("output_validator*")) or "custom" in self._kinds:
            # The default validator would fail right answers, and might pass wrong ones.
            return {"compare": "custom"}, [_OWN_VALIDATOR, *self._left_out()]
        everywhere = self.config.get("validator_flags")
        nodes = {id(node): node for node in (self._nearest(test, _FLAG_KEYS) for test in tests)}
        flags = {
            _place(node or everywhere): Flags.of(_words(everywhere) + _words(node))
            for node in nodes.values()
        }
        strictest = Flags()
        if flags:
            strictest = reduce(Flags.and_also, flags.values())
        notes = [*self._about_flags(flags, strictest), *self._left_out()]
        return {"compare": {"kattis": str(strictest)}}, notes

    def _about_flags(self, flags: Mapping[str, Flags], strictest: Flags) -> Iterator[str]:
        for place, own in flags.items():
            if own.unknown:
                yield f'{place}: the validator\'s flags "{" ".join(own.unknown)}" are left out'
            if own != strictest:
                yield (
                    f'{place} judges some cases with "{own}", but a problem has one comparison, '
                    f'so all are held to "{strictest}"'
                )

    def _left_out(self) -> Iterator[str]:
        limits = self.config["limits"].fields('"limits"') if "limits" in self.config else {}
        for key in ("time_limit", "memory"):
            if key in limits:
                yield f'{_place(limits[key])}: "{key}" is left out; to keep it, write "limits"'
        if (self.home / "include").is_dir():
            yield "the files that the package adds to each submission, in include/, are left out"


def _settings_in(path: Path) -> dict[str, Node]:
    if not path.is_file():
        return {}
    return parse(read_text(path).text, str(path)).fields(path.name)


def _place(node: Node | None) -> str:
    if node is None:
        return "the package"
    return f"{node.file}:{node.line}"


def _words(node: Node | None) -> list[str]:
    """Settings come as one text, as a list, or beside the name of a validator."""
    if node is None:
        return []
    if isinstance(node.content, dict):
        return _words(node.fields("a setting").get("flags"))
    if isinstance(node.content, list):
        return [item.text("an argument") for item in node.content]
    if node.bare and node.content in ("null", "~"):
        return []
    return node.content.split()
