"""The keys and cases of a requested problem, whichever kind of file they come from."""

import os
import re
import shlex
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from symtable import symtable

from golfcheck.core.cases import HOOK_NAMES, STREAMS, Case, Hooks, hooks_beside
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import read_bytes, read_text
from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.nodes import Node
from golfcheck.core.notation.yaml_parser import parse
from golfcheck.core.outcomes import Printed
from golfcheck.problem.casefile.hooks import read_hooks
from golfcheck.problem.casefile.reader import problem_from, read_fields
from golfcheck.problem.challenge.request import Request
from golfcheck.problem.problem import Problem
from golfcheck.problem.workspace.layout import CASE_FILES, DATA_FILES
from golfcheck.reading.account import Account
from golfcheck.reading.blocks.offers import Kind, Wanted
from golfcheck.reading.blocks.reader import read_post
from golfcheck.reading.blocks.readings import Reading
from golfcheck.reading.description import description

_FIRST_BYTES = 4  # of a file: its first character, after any byte order mark
_NAMES_SHOWN = 4  # of the problems in a file that has many
_KEY_OF_CASES = re.compile(r"(?m)^cases:\s*(\[|\n\s*- [{a-z])")


@dataclass(frozen=True)
class Source:
    """What a case file would say."""

    file: str
    keys: Mapping[str, Node]
    cases: Sequence[Case] = ()  # beside those under the keys
    hooks_file: str | None = None
    quoted: Sequence[str] = ()  # other files that it takes text from
    reading: str | None = None
    read: Account | None = None
    warnings: Sequence[str] = ()

    def problem(self, root: Path, name: str) -> Problem:
        hooks = Hooks()
        if self.hooks_file:
            hooks = read_hooks(root / self.hooks_file, self.hooks_file)
        with _flags_have_no_lines():
            problem = problem_from(self.keys, root, self.file, hooks, self.cases)
        return replace(
            problem,
            name=name,
            includes=(*problem.includes, *self.quoted),
            warnings=(*self.warnings, *problem.warnings),
            reading=self.reading,
            read=self.read,
        )


def read_sources(
    root: Path, file: str, request: Request, solutions: Collection[str]
) -> list[Source]:
    """One for each reading of the file, with the likeliest first. `file` is named from `root`.

    None of the `solutions` is ever taken for its hooks.
    """
    sources = _in_the_file(root, file, request, solutions)
    if not sources[0].read and (request.lines or request.given):
        flag = "--lines" if request.lines else "--given"
        raise GolfcheckError(f"{flag} is for pasted cases, and these are not", file or None)
    return [_with_flags(source, root, request) for source in sources]


def _in_the_file(
    root: Path, file: str, request: Request, solutions: Collection[str]
) -> list[Source]:
    path = root / file
    if not request.cases:
        first_flag = request.flags()[0]  # messages name it, as there is no file
        return [Source(first_flag, _keys({"io": "flexible"}, file))]
    if request.text is None and _is_for_an_importer(path, file):
        return [_imported(path, file)]
    text = request.text
    if text is None:
        text = read_text(path, file).text
    if path.suffix.lower() not in CASE_FILES and not _KEY_OF_CASES.search(text):
        return [_pasted(reading, file, request) for reading in _readings(text, file, request)]
    keys, quoted = read_fields(root, file, text)
    hooks_file = None
    if not request.hooks and request.text is None:
        hooks_file = _own_hooks(root, file, solutions)
    return [Source(file, keys, hooks_file=hooks_file, quoted=quoted)]


def _with_flags(source: Source, root: Path, request: Request) -> Source:
    """The flags go over what the file says."""
    if request.hooks:
        source = replace(source, hooks_file=_named_hooks(root, request.hooks))
    if request.prints:
        text = read_text(Path(request.prints)).text.replace("\r\n", "\n")
        printed = Case((), expected=Printed(text), file=request.prints, line=1)
        source = replace(source, cases=[*source.cases, printed])
    keys = dict(source.keys)
    with _flags_have_no_lines():
        for key, flag, text in request.keys(_parameter_names(source)):
            keys[key] = parse(text, flag)
    has_inputs = request.cases or request.ranges or request.prints or request.compare == "quine"
    if not has_inputs and request.random:  # which then takes no input
        source = replace(source, cases=[Case((), file=source.file)])
    elif not has_inputs and request.references:
        keys["inputs"] = parse("infer", "--ref")  # from its annotations
    return replace(source, keys=keys)


def _parameter_names(source: Source) -> Sequence[str]:
    inputs = source.keys.get("inputs")
    if inputs and inputs.content != "infer" and (names := list(inputs.fields('"inputs"'))):
        return names
    if source.cases:
        return source.cases[0].form.streams
    return []


@contextmanager
def _flags_have_no_lines() -> Iterator[None]:
    """A flag's value is read as YAML, whose errors would name its line 1."""
    try:
        yield
    except GolfcheckError as error:
        if error.path and error.path.startswith("--"):
            raise GolfcheckError(error.message, error.path) from None
        raise


def _is_for_an_importer(path: Path, file: str) -> bool:
    if path.is_dir() or path.suffix.lower() in DATA_FILES:
        return True
    # The importers are slow to load, so they are asked only about a file that may be code.golf's.
    if path.parent.name != "hole-answers" and b"<" not in read_bytes(path, _FIRST_BYTES, file):
        return False
    from golfcheck.reading.importers.code_golf import is_file_of_a_hole

    return is_file_of_a_hole(path)


def _keys(texts: Mapping[str, str | None], file: str) -> dict[str, Node]:
    return {key: parse(text, file) for key, text in texts.items() if text}


def _only_named(names: Sequence[str]) -> str | None:
    """The key `inputs` for parameters that have names, and no ranges."""
    if set(names).issubset(STREAMS):
        return None
    return flow(dict.fromkeys(names))


def _readings(text: str, file: str, request: Request) -> list[Reading]:
    """Ranges with names may come in any order, and only a reading tells the parameters' own."""
    in_the_given_order = _wanted(request, names=())
    readings = read_post(text, file, in_the_given_order)
    in_the_posts_order = _wanted(request, readings[0].names)
    if in_the_posts_order == in_the_given_order:
        return readings
    return read_post(text, file, in_the_posts_order)


def _wanted(request: Request, names: Sequence[str]) -> Wanted:
    kinds: list[Kind | None] | None = None
    are_texts = request.are_texts(names)
    if are_texts is not None and not request.sequence:
        kinds = ["text" if is_text else None for is_text in are_texts]
    is_true_or_false = None
    if request.compare:
        is_true_or_false = request.compare in ("truthy", "swapped", "two_values", "yes_no")
    return Wanted(
        arguments=kinds,
        may_lack_results=bool(request.references),
        is_true_or_false=is_true_or_false,
        is_sequence=request.sequence,
        is_random=bool(request.random),
        lines=request.lines,
        given=request.given,
    )


def _pasted(reading: Reading, file: str, request: Request) -> Source:
    compare = request.compare or reading.compare
    keys = {"compare": reading.compare, "io": "flexible", "inputs": _only_named(reading.names)}
    if reading.allows_either_index:
        keys["index"] = "any"
    if reading.separator:
        keys["separator"] = flow(reading.separator)
    if request.accept:
        reading = reading.accepted()
    summary = replace(reading, compare=compare).summary
    return Source(file, _keys(keys, file), reading.cases, reading=summary, read=reading.account)


def _imported(path: Path, file: str) -> Source:
    from golfcheck.reading.importers import find_sources
    from golfcheck.reading.importers.draft import Draft

    shown = Path(file) if Path(file).exists() else path
    found = [finding for source in find_sources(shown, (), None) for finding in source()]
    drafts = [finding for finding in found if isinstance(finding, Draft) and finding.cases]
    skipped = [f"{f.what}: skipped, since {f.why}" for f in found if not isinstance(f, Draft)]
    if not drafts:
        raise GolfcheckError("; ".join(["it has no cases", *skipped[:1]]), file)
    if len(drafts) > 1:
        names = ", ".join(draft.name for draft in drafts[:_NAMES_SHOWN])
        advice = 'run "golfcheck import" on it in a workspace, and name one'
        raise GolfcheckError(f"it has {len(drafts):,} problems, such as {names}; {advice}", file)
    [draft] = drafts
    keys = {key: flow(value) for key, value in draft.head.items()}
    cases = [case if case.file else replace(case, file=file) for case in draft.cases]
    return Source(
        file,
        _keys({**keys, "inputs": _only_named(draft.parameters)}, file),
        cases,
        reading=description(cases, keys.get("compare")),
        warnings=[*skipped, *(f"{file}: {n}" for n in draft.notes)],
    )


def _named_hooks(root: Path, file: str) -> str:
    if not _hooks_defined_in(Path(file)):
        read_text(Path(file))  # which says why, if it cannot be read
        wanted = ", ".join(HOOK_NAMES)
        raise GolfcheckError(f"it must be Python that defines one of the hooks {wanted}", file)
    if root == Path.cwd():
        return file
    return os.path.abspath(file)


def _own_hooks(root: Path, file: str, solutions: Collection[str]) -> str | None:
    """Hooks run unconfined, so only those of the workspace itself run without being named."""
    hooks = hooks_beside(file)
    if Path(os.path.abspath(root / file)).parent == root / "cases":
        return hooks
    path = (root / hooks).resolve()
    is_a_solution = any(Path(solution).resolve() == path for solution in solutions)
    if not is_a_solution and (names := _hooks_defined_in(path)):
        raise GolfcheckError(
            f"it defines the hook {names[0]}, and hooks are not confined; if you trust it, "
            f"add --hooks {shlex.quote(hooks)}, and otherwise move it away from {file}",
            hooks,
        )
    return None


def _hooks_defined_in(path: Path) -> list[str]:
    """Found without running the file."""
    if not path.is_file():
        return []
    try:
        names = symtable(read_text(path).text, path.name, "exec").get_symbols()
    except (GolfcheckError, SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    defined = {name.get_name() for name in names if name.is_local()}
    return [hook for hook in HOOK_NAMES if hook in defined]
