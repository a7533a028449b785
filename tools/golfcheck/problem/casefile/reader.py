"""Reading a case file into a problem.

A new key goes into KEYS, into `problem_from`, and into docs/case-file.schema.json.
"""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from golfcheck.core.cases import STREAMS, Case, Form, Hooks, hooks_beside
from golfcheck.core.errors import GolfcheckError, plural
from golfcheck.core.files import KIB, MAX_OUTPUT, read_text
from golfcheck.core.notation.nodes import Node
from golfcheck.core.notation.yaml_parser import parse
from golfcheck.core.outcomes import Printed
from golfcheck.core.values import PLAIN_DATA, is_input
from golfcheck.problem.casefile.hooks import read_hooks
from golfcheck.problem.casefile.rules import read_rules
from golfcheck.problem.problem import Limits, Problem, numbered
from golfcheck.reading.cases import Ranges, in_form, read_case, read_json_lines
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.compare.exact import Equal
from golfcheck.rules.compare.quine import Quine
from golfcheck.rules.forms.options import Options, read_options
from golfcheck.rules.ranges.parameters import Parameters, read_parameters

FORMAT = 1
KEYS = (
    "format",
    "title",
    "source",
    "description",
    "entry",
    "compare",
    "par",
    "limits",
    "inputs",
    "cases",
    "include",
    "answers",
    "io",
    "sequence",
    "index",
    "separator",
    "random",
    "rules",
    "as",
    "languages",
    "together",
)
_RANDOM = ("any", "uniform")
_TOO_LARGE = 10**9  # for a par or a limit; such a number is a slip

Fields = Mapping[str, Node]


def read_problem(root: Path, file: str, text: str | None = None) -> Problem:
    """The problem in `file`, which is named from `root`; or in `text`, as if saved there."""
    fields, quoted = read_fields(root, file, text)
    hooks_file = hooks_beside(file)
    hooks = read_hooks(root / hooks_file, hooks_file)
    problem = problem_from(fields, root, file, hooks)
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

    if text is None:
        text = read_text(root / file, file).text
    document = parse(text, file, content)
    # The format comes before the other keys, which a later format may have added to.
    version = document.fields("a case file").get("format")
    if version and version.content != str(FORMAT):
        message = f"this golfcheck reads format {FORMAT}; a later format needs an upgrade"
        raise version.error(message)
    return document.fields("a case file", KEYS), list(quoted)


def problem_from(
    fields: Fields, root: Path, file: str, hooks: Hooks, given: Sequence[Case] = ()
) -> Problem:
    """The problem that has these keys, and the `given` cases beside those that they hold."""
    blank = Node("", file, None, bare=True)
    field = defaultdict(lambda: blank, fields)  # a key that is left out is as one with no value
    infers = field["inputs"].content == "infer"
    if infers:
        field["inputs"] = blank
    parameters, warnings = read_parameters(field["inputs"])
    ranges = list(parameters.values())
    is_sequence = _word(field, "sequence", ("false", "true")) == "true"
    includes = included_files(fields, file)

    cases = list(given)
    cases += _listed_cases(field["cases"], ranges, is_sequence)
    cases += _included_cases(includes, root, ranges)
    compare = _comparison(fields.get("compare"), hooks)
    if isinstance(compare, Quine):
        cases = _quine_cases(cases, file)
    if is_sequence:
        cases = numbered(cases, ranges)
    form = _form(parameters, cases)
    cases = [_in_form(case, parameters, form) for case in cases]

    rules, rule_warnings = read_rules(field["rules"], hooks.check_source)
    warnings += rule_warnings
    warnings += _mixed_types(cases, ranges)
    warnings += compare.check_cases(cases, file)
    if hooks.check and not compare.uses_hook:
        cause = f'check is not used until {file} says "compare: custom"'
        warnings.append(f"{hooks_beside(file)}: {cause}")

    shared_cases: Sequence[Case] = ()
    if _is_together(field["together"]):
        from golfcheck.problem.casefile.together import in_runs

        if _word(field, "random", _RANDOM):
            raise field["together"].error("the cases of a random problem cannot share a run")
        shared_cases = cases
        cases, compare = in_runs(field["together"], cases, compare)

    pars = _pars(field["par"])
    answers = field["answers"].fields('"answers"')
    return Problem(
        name=Path(file).stem,
        file=file,
        title=_text(field, "title"),
        source=_text(field, "source"),
        description=_text(field, "description"),
        entry=_entry(field),
        compare=compare,
        par=min(pars.values(), default=None),
        pars=tuple((language, par) for language, par in pars.items() if language),
        limits=_limits(field["limits"]),
        parameters=parameters,
        infers=infers,
        form=form,
        cases=tuple(cases),
        shared_cases=tuple(shared_cases),
        kind=_word(field, "as", ("program", "function")),
        options={name: read_options(node) for name, node in answers.items()},
        language_options=_language_options(field["languages"]),
        is_flexible=_word(field, "io", ("fixed", "flexible")) == "flexible",
        is_sequence=is_sequence,
        has_either_index=_word(field, "index", ("fixed", "any")) == "any",
        separator=_separator(field["separator"]),
        random=_word(field, "random", _RANDOM),
        rules=rules,
        hooks=hooks,
        includes=tuple(includes),
        warnings=tuple(warnings),
    )


# The cases.


def included_files(fields: Fields, file: str) -> dict[str, Node]:
    """The files that a case file includes, named from the root, each with where it is named."""
    node = fields.get("include")
    if node is None or node.blank:
        return {}
    if isinstance(node.content, str):
        items = [node]
    else:
        items = node.items('"include"')
    return {_beside(file, item.text('an item of "include"')): item for item in items}


def _beside(file: str, name: str) -> str:
    return Path(os.path.normpath(Path(file).parent / name)).as_posix()


def _listed_cases(listed: Node, ranges: Ranges, is_sequence: bool) -> Iterator[Case]:
    for node in listed.items('"cases"'):
        is_bare_term = is_sequence and not isinstance(node.content, dict)
        if is_bare_term:
            yield Case((), expected=node.value(), file=node.file, line=node.line)
        else:
            yield read_case(node, ranges)


def _included_cases(includes: Fields, root: Path, ranges: Ranges) -> Iterator[Case]:
    for file, node in includes.items():
        if not os.path.isfile(root / file):
            raise node.error(f"cannot include {file}: there is no such file")
        yield from read_json_lines(read_text(root / file, file).text, file, ranges)


def _quine_cases(cases: Sequence[Case], file: str) -> list[Case]:
    """A quine's result is each solution's own, so neither a result nor a case need be written."""
    if not cases:
        cases = [Case((), file=file)]
    return [replace(case, expected=Printed("")) for case in cases]


def _form(parameters: Parameters, cases: Sequence[Case]) -> Form:
    names = set(parameters)
    if not names:
        names = {name for case in cases for name in case.form.streams}
    if names.issubset(STREAMS):
        return Form.of(names)
    return Form.ARGS


def fitted(case: Case, problem: Problem) -> Case:
    """A case from outside the file, in the problem's form."""
    if not is_input(case.input):
        raise GolfcheckError(f"the input must be {PLAIN_DATA}", case.file, case.line)
    return _in_form(case, problem.parameters, problem.form)


def _in_form(case: Case, parameters: Parameters, form: Form) -> Case:
    """It refuses a case with more or fewer arguments than `inputs` names."""
    case = in_form(case, form)
    has_arguments = form is Form.ARGS and case.form is Form.ARGS
    if has_arguments and parameters and len(case.input) != len(parameters):
        wanted = f"{len(parameters)} ({', '.join(parameters)})"
        arguments = plural(len(case.input), "argument")
        message = f'the case has {arguments}, but "inputs" names {wanted}'
        raise GolfcheckError(message, case.file, case.line)
    return case


def _mixed_types(cases: Sequence[Case], ranges: Ranges) -> Iterator[str]:
    """Warn where `0123` is text and `1234` a number, which is seldom what was meant."""
    first_is_text: dict[int, bool] = {}
    settled = {place for place, span in enumerate(ranges) if span is not None}
    for case in cases:
        for place, value in enumerate(case.input):
            if place in settled or type(value) not in (str, int, float):
                continue
            is_text = type(value) is str
            first_is_text.setdefault(place, is_text)
            if is_text != first_is_text[place]:
                settled.add(place)
                yield (
                    f"{case.file}:{case.line}: argument {place + 1} mixes text and numbers; "
                    'quote its values, or give it a range under "inputs"'
                )


# The other keys.


def _text(fields: Fields, key: str) -> str | None:
    return fields[key].text(f'"{key}"') or None


def _word(fields: Fields, key: str, words: Sequence[str]) -> str | None:
    """The value of a key that takes one of these words."""
    if not _text(fields, key):
        return None
    return fields[key].word(f'"{key}"', words)


def _separator(node: Node) -> str | None:
    """An empty text is a separator too."""
    if node.blank:
        return None
    return node.text('"separator"')


def _is_together(node: Node) -> bool:
    if isinstance(node.content, dict):
        return True
    return not node.blank and node.truth('"together", unless it has keys such as "separator",')


def _entry(fields: Fields) -> str | None:
    entry = _text(fields, "entry")
    if entry and not entry.isidentifier():
        raise fields["entry"].error('"entry" must be the name of a function')
    return entry


def _comparison(node: Node | None, hooks: Hooks) -> Comparison:
    if node is None:
        return Equal()
    from golfcheck.rules.compare.kinds import read_comparison  # which imports every kind

    return read_comparison(node, hooks)


def _pars(node: Node) -> dict[str, int]:
    """Each language's par. One that is for all languages is under the empty name."""
    nodes = {"": node}
    if isinstance(node.content, dict):
        nodes = node.fields('"par"')
    pars = {}
    for name, entry in nodes.items():
        if entry.blank or entry.value() is None:
            continue
        par = entry.value()
        if type(par) is not int or not 0 < par < _TOO_LARGE:
            raise entry.error('"par" must be a whole number of bytes, with no quotes')
        pars[name] = par
    return pars


def _language_options(node: Node) -> dict[str, Options]:
    options = {}
    for name, entry in node.fields('"languages"').items():
        options[name] = read_options(entry)
        if options[name].language or options[name].verdict:
            raise entry.error('"language" and "verdict" are for single files, under "answers"')
    return options


def _limits(node: Node) -> Limits:
    units = {"time": "seconds", "memory": "MiB", "output": "KiB"}
    limits = {}
    for key, entry in node.fields('"limits"', units).items():
        value = entry.value()
        if type(value) not in (int, float) or not 0 < value < _TOO_LARGE:
            wanted = f"a positive number of {units[key]} under 1e9, with no unit or quotes"
            raise entry.error(f'"{key}" must be {wanted}')
        if key == "output" and value * KIB > MAX_OUTPUT:
            raise entry.error(f'"output" can be {MAX_OUTPUT // KIB} KiB at most')
        limits[key] = float(value)
    return Limits(**limits)
