"""A whole case file."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from golfcheck.core.cases import Case, Form
from golfcheck.core.errors import GolfcheckError, unknown
from golfcheck.core.files import read_text
from golfcheck.core.hooks import Hooks, hooks_beside
from golfcheck.core.notation.nodes import Node
from golfcheck.core.notation.yaml_parser import parse
from golfcheck.core.outcomes import Printed
from golfcheck.core.values import PLAIN_DATA, is_input
from golfcheck.problem.casefile.hooks import read_hooks
from golfcheck.problem.casefile.parameters import read_parameters
from golfcheck.problem.casefile.rules import read_rules
from golfcheck.problem.casefile.terms import numbered, read_term
from golfcheck.problem.problem import Limits, Problem
from golfcheck.reading.cases import in_form, read_case, read_json_lines
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.compare.exact import Equal
from golfcheck.rules.compare.quine import Quine
from golfcheck.rules.forms.options import read_options
from golfcheck.rules.ranges.base import Range

FORMAT = 1
_TEXTS = ("title", "source", "description", "entry")
KEYS = (
    *("format", *_TEXTS, "compare", "par", "limits", "inputs", "cases", "include", "answers"),
    *("io", "sequence", "random", "rules"),
)


def read_problem(root: Path, file: str, text: str | None = None) -> Problem:
    """The problem in `file`, which is named from `root`; or in `text`, as if saved there."""
    fields, quoted = read_fields(root, file, text)
    hooks_file = hooks_beside(file)
    problem = problem_from(fields, root, file, read_hooks(root / hooks_file, hooks_file))
    return replace(problem, includes=(*problem.includes, *quoted))


def read_fields(
    root: Path, file: str, text: str | None = None
) -> tuple[dict[str, Node], list[str]]:
    """A case file's keys, and the files that it takes text from with `!file`."""
    quoted: dict[str, str] = {}

    def content(node: Node, name: str) -> str:
        other = _beside(file, name)
        if not (root / other).resolve().is_relative_to((root / file).parent.resolve()):
            raise node.error(f"!file names {name}, which is outside this file's folder")
        if not os.path.isfile(root / other):
            raise node.error(f"!file names {other}, but there is no such file")
        if other not in quoted:
            quoted[other] = read_text(root / other, other).text.replace("\r\n", "\n")
        return quoted[other]

    document = parse(read_text(root / file, file).text if text is None else text, file, content)
    _check_format(document)
    return document.fields("a case file", KEYS), list(quoted)


def problem_from(
    fields: Mapping[str, Node], root: Path, file: str, hooks: Hooks, given: Sequence[Case] = ()
) -> Problem:
    """The problem that has these keys, and the `given` cases beside those that they hold."""
    absent = Node("", file, None, bare=True)
    field = defaultdict(lambda: absent, fields)
    infers = field["inputs"].content == "infer"
    parameters, warnings = read_parameters(absent if infers else field["inputs"])
    is_sequence = _choice(field, "sequence", ("false", "true")) == "true"
    includes = included_files(fields, file)
    cases = [*given, *_read_cases(field["cases"], includes, root, parameters, is_sequence)]
    compare = _comparison(fields.get("compare"), hooks)
    if isinstance(compare, Quine):  # its result is each solution's own, so none need be written
        cases = [replace(c, expected=Printed("")) for c in cases or [Case((), file=file)]]
    if is_sequence:
        cases = numbered(cases, list(parameters.values()))
    form = _form(parameters, cases)
    cases = [in_form(case, form) for case in cases]
    for case in cases:
        _check_arity(case, parameters, form)

    rules, more = read_rules(field["rules"], hooks.check_source)
    warnings += [*more, *_mixed_types(cases, parameters), *compare.check_cases(cases, file)]
    if hooks.check and not compare.uses_hook:
        cause = f'check is not used until {file} says "compare: custom"'
        warnings.append(f"{hooks_beside(file)}: {cause}")
    texts: dict[str, Any] = {k: fields[k].text(f'"{k}"') or None for k in _TEXTS if k in fields}
    if texts.get("entry") and not texts["entry"].isidentifier():
        raise fields["entry"].error('"entry" must be the name of a function')
    limits = field["limits"].fields('"limits"', vars(Limits()))
    pars = _pars(field["par"])
    return Problem(
        name=Path(file).stem,
        file=file,
        compare=compare,
        par=min(pars.values(), default=None),
        pars=tuple((language, par) for language, par in pars.items() if language),
        limits=Limits(**{key: _positive(node, key) for key, node in limits.items()}),
        parameters=parameters,
        infers=infers,
        form=form,
        cases=tuple(cases),
        options={k: read_options(v) for k, v in field["answers"].fields('"answers"').items()},
        is_flexible=_choice(field, "io", ("fixed", "flexible")) == "flexible",
        is_sequence=is_sequence,
        random=_choice(field, "random", ("any", "uniform")),
        rules=rules,
        hooks=hooks,
        includes=tuple(includes),
        warnings=tuple(warnings),
        **texts,
    )


def _read_cases(
    listed: Node,
    includes: Mapping[str, Node],
    root: Path,
    parameters: Mapping[str, Range | None],
    is_sequence: bool,
) -> Iterator[Case]:
    ranges, read = list(parameters.values()), read_term if is_sequence else read_case
    yield from (read(node, ranges) for node in listed.items('"cases"'))
    for included, node in includes.items():
        if not os.path.isfile(root / included):
            raise node.error(f"cannot include {included}: there is no such file")
        yield from read_json_lines(read_text(root / included, included).text, included, ranges)


def _comparison(node: Node | None, hooks: Hooks) -> Comparison:
    if node is None:
        return Equal()
    from golfcheck.rules.compare.kinds import read_comparison  # which imports every kind

    return read_comparison(node, hooks)


def _choice(fields: Mapping[str, Node], key: str, words: Sequence[str]) -> str | None:
    node = fields[key]
    word = node.text(f'"{key}"').lower()
    if word and word not in words:
        raise node.error(unknown(f'"{key}" value', word, words))
    return word or None


def fitted(case: Case, problem: Problem) -> Case:
    """A case from outside the file, in the problem's form."""
    if not is_input(case.input):
        raise GolfcheckError(f"the input must be {PLAIN_DATA}", case.file, case.line)
    case = in_form(case, problem.form)
    _check_arity(case, problem.parameters, problem.form)
    return case


def _check_arity(case: Case, parameters: Mapping[str, Range | None], form: Form) -> None:
    """Refuse a case with more or fewer arguments than `inputs` names."""
    if parameters and case.form is form is Form.ARGS and len(case.input) != len(parameters):
        wanted = f"{len(parameters)} ({', '.join(parameters)})"
        message = f'the case has {len(case.input)} argument(s), but "inputs" names {wanted}'
        raise GolfcheckError(message, case.file, case.line)


def _check_format(document: Node) -> None:
    """This comes before the other keys, which a later format may have added to."""
    node = document.fields("a case file").get("format")
    if node and node.content != str(FORMAT):
        raise node.error(f"this golfcheck reads format {FORMAT}; a later format needs an upgrade")


def included_files(fields: Mapping[str, Node], file: str) -> dict[str, Node]:
    """The files that a case file includes, named from the root, each with where it is named."""
    node = fields.get("include")
    if node is None:
        return {}
    items = [node] if isinstance(node.content, str) and not node.blank else node.items('"include"')
    return {_beside(file, item.text('an item of "include"')): item for item in items}


def _beside(file: str, name: str) -> str:
    return Path(os.path.normpath(Path(file).parent / name)).as_posix()


def _form(parameters: Mapping[str, Range | None], cases: Sequence[Case]) -> Form:
    names = set(parameters) or {name for case in cases for name in case.form.streams}
    if not names <= {"stdin", "argv"}:
        return Form.ARGS
    return Form.of(names)


def _pars(node: Node) -> dict[str, int]:
    """Each language's par. One that is for all languages is under the empty name."""
    nodes = node.fields('"par"') if isinstance(node.content, dict) else {"": node}
    pars = {}
    for name, entry in nodes.items():
        par = None if entry.blank else entry.value()
        if par is None:
            continue
        if type(par) is not int or not 0 < par < 10**9:
            raise entry.error('"par" must be a whole number of bytes, with no quotes')
        pars[name] = par
    return pars


def _positive(node: Node, key: str) -> float:
    value = node.value()
    if type(value) not in (int, float) or not 0 < value < 10**9:
        unit = "seconds" if key == "time" else "MiB"
        raise node.error(
            f'"{key}" must be a positive number of {unit} under 1e9, with no unit or quotes'
        )
    return float(value)


def _mixed_types(cases: Sequence[Case], parameters: Mapping[str, Range | None]) -> Iterator[str]:
    """Warn where `0123` is text and `1234` a number, which is seldom what was meant."""
    first: dict[int, bool] = {}
    settled = {place for place, span in enumerate(parameters.values()) if span is not None}
    for case in cases:
        for place, value in enumerate(case.input):
            if place in settled or type(value) not in (str, int, float):
                continue
            if first.setdefault(place, type(value) is str) != (type(value) is str):
                settled.add(place)
                yield (
                    f"{case.file}:{case.line}: argument {place + 1} mixes text and numbers; "
                    'quote its values, or give it a range under "inputs"'
                )
