"""The holes of code.golf whose tests are fixed, from a checkout of the site.

config/data/holes.toml     every hole, and whether it ignores letter case or order
config/hole-answers/       the output of each hole that has no input
hole/fixed-tests/          arguments, each with its output
hole/*.go                  how tests share a run, and which holes generate theirs
"""

import json
import os
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from golfcheck.core.cases import Case, Form
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import read_text
from golfcheck.core.outcomes import AnyOf, Printed
from golfcheck.reading.importers.draft import Draft, Findings, Skipped, Source

_HOLES = Path("config/data/holes.toml")
_OUTPUTS = Path("config/hole-answers")
_TESTS = Path("hole/fixed-tests")
_FILE_NAMES = {"√2": "root-2"}  # of a hole whose id Go cannot have in a file's name

# What holds on every hole, as the keys of a case file.
_RULES = {
    "as": "program",
    "limits": {"time": 5, "output": 128},
    "rules": {"forbid": ["\0"]},
    "languages": {
        "05ab1e": {"input": "lines"},
        "awk": {"input": "nul", "flags": r"-v 'RS=\0'"},
        "jq": {"flags": "--null-input --args --"},
        "perl": {"flags": "-Mfeature=bitwise,signatures"},
        "python": {"python": 3},  # so that an answer never passes as Python 2
        "sed": {"input": "nul", "output": "nul", "flags": "-z"},
    },
}

# The holes whose tests are fixed, and which have a judge of their own that takes any right output.
_ANY_OF_ITS_OWN = "crossword"
_COLOURS = "css-colors"
_ANY_NAME_OF_A_COLOUR = "css-colors-inverse"

_FIXED_IN_GO = re.compile(r'case ((?:"[^"]+",?\s*)+):\s*answers = (.*fixedTests\(.*)')
_SEPARATOR_IN_GO = re.compile(r'outputTestsWithSep\(("(?:[^"\\]|\\[nt"\\])+")')
_FIXED_TESTS = re.compile(r"(?:(?:<.*\n)++(?:>.*\n)++(?:\n++|\Z))++")


@dataclass(frozen=True)
class _Hole:
    id: str
    root: Path  # of the checkout
    settings: Mapping[str, Any]  # its entry in holes.toml
    fixed_by: str = ""  # the Go code that lays out its tests, if they are all fixed
    generated_by: str = ""  # or else that which makes them

    @property
    def output_file(self) -> Path:
        return self.root / _OUTPUTS / f"{_FILE_NAMES.get(self.id, self.id)}.txt"

    @property
    def tests_file(self) -> Path:
        return self.root / _TESTS / f"{self.id}.txt"


def is_checkout(folder: Path) -> bool:
    return (folder / _HOLES).is_file()


def holes_in(checkout: Path) -> list[Source]:
    return [partial(_read_hole, hole) for hole in _holes(checkout)]


def is_file_of_a_hole(path: Path) -> bool:
    """By its place in a checkout, or else by the layout of fixed tests."""
    if path.suffix.lower() != ".txt" or not path.is_file():
        return False
    if _checkout_of(path):
        return True
    try:
        text = _text_of(path)
    except GolfcheckError:  # then it is no text of any kind
        return False
    return bool(_FIXED_TESTS.fullmatch(text.rstrip("\n") + "\n"))


def read_file(path: Path) -> Findings:
    """The hole whose fixed tests or fixed output the file holds."""
    checkout = _checkout_of(path)
    if not checkout:
        yield _without_its_rules(_Hole(path.stem, path.parent, {}), path)
        return
    for hole in _holes(checkout):
        if path.name in (hole.tests_file.name, hole.output_file.name):
            yield from _read_hole(hole)
            return
    yield Skipped(path, f"no hole in {checkout / _HOLES} has this name")


def _checkout_of(file: Path) -> Path | None:
    folder = Path(os.path.abspath(file)).parent
    if Path(*folder.parts[-2:]) not in (_OUTPUTS, _TESTS):
        return None
    checkout = Path(os.path.normpath(file.parent / "../.."))
    if not is_checkout(checkout):
        return None
    return checkout


# What the checkout says of each hole.


def _holes(root: Path) -> list[_Hole]:
    fixed_by: dict[str, str] = {}
    generated_by: dict[str, str] = {}
    for file in sorted(root.glob("hole/*.go")):
        code = read_text(file).text
        for ids, statement in _FIXED_IN_GO.findall(code):
            fixed_by |= dict.fromkeys(re.findall(r'"([^"]+)"', ids), statement)
        generated_by |= dict.fromkeys(re.findall(r'answerFunc\("([^"]+)"', code), code)
    entries = {_id_of(entry["name"]): entry for entry in _entries(root / _HOLES)}
    return [
        _Hole(id, root, entries[id], fixed_by.get(id, ""), generated_by.get(id, ""))
        for id in sorted(entries)
    ]


def _entries(file: Path) -> Iterator[dict[str, Any]]:
    """A variant is a hole of its own, which takes no rule from the one that lists it."""
    try:
        table = tomllib.loads(read_text(file).text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise GolfcheckError(f"it is not TOML: {error}", file) from None
    for name, hole in table.items():
        match hole:
            case {"variants": list(variants)}:
                entries = [{**hole, "name": name}, *variants]
            case dict():
                entries = [{**hole, "name": name}]
            case _:
                entries = [hole]
        if not all(isinstance(entry, dict) and type(entry.get("name")) is str for entry in entries):
            raise GolfcheckError(f'"{name}" is not a hole, or a variant of it has no name', file)
        yield from entries


def _id_of(name: str) -> str:
    """As in the hole's address."""
    name = re.sub("[!(),?\N{RIGHT SINGLE QUOTATION MARK}]", "", name)
    name = re.sub(" -|[ ;\N{EN DASH}]", "-", name)
    return name.replace("#", "-sharp").replace("+", "p").lower()


# A hole as a problem.


def _read_hole(hole: _Hole) -> Findings:
    if hole.fixed_by:
        yield _with_tests(hole, hole.tests_file, hole.fixed_by)
    elif hole.id == "quine":
        yield _quine(hole)
    elif hole.id == _ANY_OF_ITS_OWN:
        yield _with_tests(hole, hole.tests_file, hole.generated_by, _merged)
    elif hole.id == _ANY_NAME_OF_A_COLOUR:
        hole = replace(hole, settings={**hole.settings, "case-fold": True})  # as its judge does
        tests_file = hole.tests_file.with_stem(_COLOURS)
        yield _with_tests(hole, tests_file, hole.generated_by, _inverted)
    elif _is_partly_fixed(hole):
        yield _partly_fixed(hole)
    elif hole.output_file.is_file() and not hole.generated_by:
        output = Printed(_text_of(hole.output_file))
        yield Draft(hole.id, hole.output_file, [Case((), expected=output)], _head(hole))
    elif hole.tests_file.is_file() and not hole.generated_by:
        yield _without_its_rules(hole, hole.tests_file)
    else:
        yield Skipped(hole.id, "its tests are generated by the site's Go code")


def _head(hole: _Hole) -> dict[str, Any]:
    settings = hole.settings
    head = {"title": settings.get("name", hole.id), "source": f"https://code.golf/{hole.id}"}
    synopsis = str(settings.get("synopsis", ""))
    if synopsis and "{{" not in synopsis:  # which starts a template that only Go can fill
        head["description"] = synopsis
    liberties: dict[str, Any] = {}
    if settings.get("case-fold"):
        liberties["ignore_case"] = True
    if settings.get("multiset-item-delimiter"):
        liberties["unordered"] = settings["multiset-item-delimiter"]
    if liberties:
        head["compare"] = {"text": liberties}
    return head | _RULES


def _with_tests(
    hole: _Hole, file: Path, code: str, regroup: Callable[[list[Case]], list[Case]] = list
) -> Draft:
    """`code` is the Go that lays the tests out in runs."""
    separator = "\n"
    if found := _SEPARATOR_IN_GO.search(code):
        separator = json.loads(found[1])
    together = {"separator": hole.settings.get("output-delimiter", separator)}
    if "outputMultirunTests(" in code:
        together["halves"] = True
    head = _head(hole) | {"together": together}
    return Draft(hole.id, file, regroup(_read_tests(file)), head)


def _quine(hole: _Hole) -> Draft:
    note = "the site also bans trivial quines in 05AB1E, jq and R, which is not checked here"
    head = _head(hole) | {"compare": "quine"}
    return Draft(hole.id, hole.root / _HOLES, [Case((), expected=Printed(""))], head, notes=[note])


def _is_partly_fixed(hole: _Hole) -> bool:
    """Some holes fix only inputs, and work out the results in Go."""
    uses_the_file = f'fixedTests("{hole.id}")' in hole.generated_by and hole.tests_file.is_file()
    if not uses_the_file or f'judge("{hole.id}"' in hole.generated_by:
        return False
    return all(case.expected.text for case in _read_tests(hole.tests_file))


def _partly_fixed(hole: _Hole) -> Draft:
    draft = _with_tests(hole, hole.tests_file, hole.generated_by)
    head = {**draft.head, "title": f"{draft.head['title']} (only its fixed tests)"}
    note = (
        "the hole is only partly fixed: the site adds generated tests, which a pass here may fail"
    )
    return replace(draft, head=head, notes=[note])


def _without_its_rules(hole: _Hole, file: Path) -> Draft:
    draft = _with_tests(hole, file, "")
    separator = "\n"
    in_words = "a newline"
    if any("\n" in case.expected.text for case in draft.cases):
        separator = "\n\n"
        in_words = "a blank line"
    note = (
        f"the site's rules for these tests are not at hand, so it is a guess that {in_words} parts "
        "their outputs; a whole checkout has the rules"
    )
    return replace(draft, head={**draft.head, "together": {"separator": separator}}, notes=[note])


# Files of fixed tests.


def _text_of(file: Path) -> str:
    return read_text(file).text.replace("\r\n", "\n")


def _read_tests(file: Path) -> list[Case]:
    """An argument's lines start with `<`, and its output's with `>`. Blank lines part tests."""
    tests: dict[int, dict[str, list[str]]] = {}  # by the line on which each starts
    sides = None
    for number, line in enumerate(_text_of(file).split("\n"), 1):
        if not line.strip():
            sides = None
            continue
        if line[0] not in "<>":
            raise GolfcheckError('a line of fixed tests must start with "<" or ">"', file, number)
        if sides is None:
            sides = tests[number] = {"<": [], ">": []}
        sides[line[0]].append(line[1:].removeprefix(" "))
    return [
        Case(([_joined(test["<"])],), Form.ARGV, Printed(_joined(test[">"])), line=number)
        for number, test in tests.items()
    ]


def _joined(lines: Sequence[str]) -> str:
    return "\n".join(lines).lstrip("\n")  # the site drops empty lines at the start too


def _merged(tests: list[Case]) -> list[Case]:
    """One case for each argument, with every output that the tests give it."""
    outputs: dict[str, list[str]] = {}
    for test in tests:
        [[argument]] = test.input
        outputs.setdefault(argument, []).append(test.expected.text)
    return [Case(([argument],), Form.ARGV, _any_of(texts)) for argument, texts in outputs.items()]


def _any_of(texts: Sequence[str]) -> AnyOf | Printed:
    if len(texts) == 1:
        return Printed(texts[0])
    return AnyOf(tuple(texts))


def _inverted(tests: list[Case]) -> list[Case]:
    """Each test's output as the argument, and its argument as the output."""
    swapped = [Case(([test.expected.text],), expected=Printed(test.input[0][0])) for test in tests]
    return _merged(swapped)
