"""`shorten`, `pack` and `lookup`. They need the extra `shorten`, so they import it late."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from keyword import iskeyword
from pathlib import Path
from typing import TYPE_CHECKING, cast

from golfcheck.commands.api.judging import one_answer, runnable
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import MAX_SOURCE, check_writable, write_atomically
from golfcheck.core.notation.words import read_word
from golfcheck.core.settings import Settings
from golfcheck.problem.workspace.layout import Layout
from golfcheck.problem.workspace.targets import Answer, answers_of, post_and_number
from golfcheck.rules.forms.options import Options
from golfcheck.rules.languages.table import language_of
from golfcheck.run.runtime import check_settings
from golfcheck.shorten.budget import Budget
from golfcheck.shorten.lookups.table import Table, Value

if TYPE_CHECKING:
    from golfcheck.shorten.lookups.search import Found
    from golfcheck.shorten.packing.pack import Packed
    from golfcheck.shorten.search import Shortened
    from golfcheck.shorten.verifier import Verifier

_EXTRA = ("numpy", "zopfli")
_MOST_LENDERS = 8
_QUOTED = "\"[^\"]*\"|'[^']*'"


def check_the_extra() -> None:
    missing = [name for name in _EXTRA if not find_spec(name)]
    if missing:
        raise GolfcheckError(
            f"this command needs {' and '.join(missing)}; install the extra golfcheck[shorten], "
            'by running pip install ".[shorten]" in a clone of golfcheck'
        )


@dataclass(frozen=True)
class Original:
    """The file to make shorter, how it is judged, and the file that the result is meant for.

    `tell` is given the line that says how a pasted block of cases was read.
    """

    file: str
    settings: Settings
    options: Options
    target: str | None
    tell: Callable[[str], None] = lambda _: None


def shorten_answer(
    layout: Layout, name: str, original: Original, budget: Budget, *, fit: bool = False
) -> "Shortened":
    from golfcheck.shorten.search import shorten

    verifier = _verifier(layout, name, original, fit=fit)
    # They need not even pass, since they only lend pieces.
    sources = sorted((one.source for one in verifier.others if one.language.is_python), key=len)
    return shorten(verifier, budget, sources[:_MOST_LENDERS])


def pack_answer(
    layout: Layout, name: str, original: Original, budget: Budget, *, chars: bool
) -> "Packed":
    from golfcheck.shorten.packing.pack import pack_verified

    return pack_verified(_verifier(layout, name, original), budget, chars=chars)


def pack_file(original: Original, budget: Budget, *, chars: bool) -> "Packed":
    """With no problem, and so with no renaming and no verdict."""
    from golfcheck.shorten.packing.pack import pack

    answer = _read(Layout(Path.cwd()), original)
    language = answer.language or language_of(answer.file, original.options.language)
    if Path(answer.file).suffix and not language.is_python:
        raise GolfcheckError("only Python can be packed", answer.file)
    return pack(answer.source, answer.file, budget, chars=chars)


def look_up(table: Table, budget: Budget) -> "Found":
    from golfcheck.shorten.lookups.search import lookup

    return lookup(table, budget)


def check_target(target: str | None) -> None:
    """A search is long, so a result that could not be saved is not looked for."""
    if target and target != "-":
        check_writable(Path(target))


def save(source: bytes, target: str) -> None:
    write_atomically(Path(target), source)


def _verifier(layout: Layout, name: str, original: Original, *, fit: bool = False) -> "Verifier":
    from golfcheck.judge.scheduling.readings import choose_reading
    from golfcheck.shorten.verifier import Verifier

    check_settings(original.settings)
    problem = layout.problem(name)
    answer = _read(layout, original).as_solution(layout, problem)
    if answer.fault:
        raise GolfcheckError(answer.fault)
    if not answer.language.is_python:
        cause = f"only Python can be rewritten, not {answer.language.title}"
        raise GolfcheckError(cause, answer.file)
    if problem.other_readings:
        problem = choose_reading(layout, problem, [answer], original.settings)
    if problem.reading:
        original.tell(problem.reading)
    if fit and not problem.cases:
        raise GolfcheckError("--fit needs written cases to fit, and it has none", problem.file)
    rivals = runnable(answers_of(layout, name, Options()), Options())
    others = [rival.as_solution(layout, problem) for rival in rivals if rival.file != answer.file]
    references = layout.references(problem)
    return Verifier(layout, problem, answer, original.settings, references, others, fit)


def _read(layout: Layout, original: Original) -> Answer:
    file = original.file
    target = original.target
    answer = one_answer(layout, file, original.options)
    if len(answer.source) > MAX_SOURCE:
        raise GolfcheckError("the file is over the limit of 1 MiB", file)
    post, _ = post_and_number(layout.root, file)
    places = [Path(post), layout.root / post]
    if target and Path(target).exists():
        is_stdin = file == "-" and os.path.samestat(os.fstat(0), os.stat(target))
        if is_stdin or any(place.exists() and place.samefile(target) for place in places):
            raise GolfcheckError("the file that is given is never changed; name another", target)
    return answer


def table_from(pairs: Sequence[str], names: str | None, *, truthy: bool) -> Table:
    """A table from words such as `3=7` and `R=B`, or `1,2=3` for the `names` `a,b`."""
    variables = _variables(names)
    rows: dict[tuple[Value, ...], Value] = {}
    for pair in pairs:
        *parts, result = _split(pair, names, len(variables))
        key = tuple(map(_value, parts))
        if truthy:
            value: Value = _truth(result)
        else:
            value = _value(result)
        if rows.setdefault(key, value) != value:
            raise GolfcheckError(
                f"the key {','.join(parts)} has two values, {rows[key]} and {value}"
            )
    return Table(rows, variables, truthy)


def _split(pair: str, names: str | None, width: int) -> tuple[str, ...]:
    """The `width` parts of its key, and then its value."""
    key_form = f"({_QUOTED}|[^,=]*)," * (width - 1) + f"({_QUOTED}|.[^=]*)"
    match = re.fullmatch(key_form + "=(.*)", pair, re.DOTALL)
    if not match:
        example = "3=7 or R=B"
        if names:
            example = ",".join("3" * width) + "=7"
        raise GolfcheckError(f'"{pair}" is not a key and a value; write them as in {example}')
    last_part = match[width]
    if width > 1 and "," in last_part and not re.fullmatch(_QUOTED, last_part):
        raise GolfcheckError(f'"{pair}" has more in its key than the variables {names}')
    return match.groups()


def _variables(names: str | None) -> tuple[str, ...]:
    if names is None:
        return ("x",)
    variables = tuple(name.strip() for name in names.split(","))
    are_names = all(name.isidentifier() and not iskeyword(name) for name in variables)
    if not are_names or len(set(variables)) < len(variables):
        raise GolfcheckError(f'--vars takes different names, as in a,b, and not "{names}"')
    return variables


def _value(word: str) -> Value:
    value = read_word(word)
    if type(value) in (int, str):
        return cast(Value, value)
    return word


def _truth(word: str) -> int:
    value = read_word(word.lower())
    if type(value) not in (int, bool):
        raise GolfcheckError(f'with --truthy a value is 1, 0, true or false, and not "{word}"')
    return int(bool(value))
