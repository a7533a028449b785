"""`add`, `run` and `audit`: the commands that are about single cases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from golfcheck.commands.api.judging import is_stored, one_answer, runnable
from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError, plural
from golfcheck.core.files import decode_text
from golfcheck.core.outcomes import UNSTATED, Raised, decode
from golfcheck.core.settings import Settings, without_a_search
from golfcheck.inputs.space import Space
from golfcheck.judge.audit.survey import Audit, audit
from golfcheck.judge.questions import Judge
from golfcheck.judge.results import Addition, Observation, Result, Walkthrough
from golfcheck.judge.scheduling.readings import choose_reading
from golfcheck.problem.casefile.appending import CaseFile
from golfcheck.problem.casefile.reader import fitted
from golfcheck.problem.casefile.typed_cases import read_input, read_pasted, read_result
from golfcheck.problem.challenge.request import Request
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.problem.workspace.layout import Layout, content_of
from golfcheck.problem.workspace.targets import answers_in, answers_of, own_answer
from golfcheck.reading.account import Approve
from golfcheck.reading.cases import build_case
from golfcheck.rules.forms.options import Options
from golfcheck.run.runtime import Runtime, check_settings


@dataclass(frozen=True)
class TypedInput:
    """Words, or a file that is the input's stdin, or both. The file `-` is our own stdin."""

    words: Sequence[str]
    stdin_file: str | None = None
    is_argv: bool = False  # the words are command-line arguments

    def is_missing(self, problem: Problem) -> bool:
        """Whether none was typed, though the problem takes one."""
        is_typed = self.words or self.stdin_file is not None or self.is_argv
        return not is_typed and any(case.input for case in problem.cases[:1])

    def case(self, problem: Problem) -> Case:
        if self.is_missing(problem):
            raise GolfcheckError("give the input: arguments, --stdin FILE or --argv")
        if self.stdin_file is None and not self.is_argv:
            return read_input(problem, self.words)
        fields: dict[str, Any] = {}
        if self.is_argv:
            fields["argv"] = list(self.words)
        if self.stdin_file is not None:
            fields["stdin"] = decode(content_of(self.stdin_file))
        return build_case(fields)


def add_typed(
    layout: Layout,
    name: str,
    input: TypedInput,
    settings: Settings,
    *,
    expect: str | None,
    raises: bool,
    title: str | None,
) -> Addition:
    case_file = _case_file_of(layout, name)
    case = replace(input.case(case_file.problem), name=title)
    if expect is not None:
        case = replace(case, expected=read_result(case_file.problem, expect))
    elif raises:
        case = replace(case, expected=Raised())
    return _add(layout, case_file, [case], settings)


def add_pasted(
    layout: Layout,
    name: str,
    request: Request,
    settings: Settings,
    approve: Approve,
) -> Addition:
    """A problem's first cases may set its comparison."""
    case_file = _case_file_of(layout, name)
    file = request.cases
    text = decode_text(content_of(file), file).text
    readings = read_pasted(case_file.problem, text, file, request.lines, request.given)
    case_files = []  # as each reading would leave it
    problems = []
    for reading in readings:
        own = case_file
        if reading.compare and not case_file.problem.cases:
            own = case_file.comparing_by(reading.compare)
        if request.accept:
            reading = reading.accepted()
        read = reading.account
        case_files.append(own)
        problems.append(replace(own.problem, cases=read.cases, reading=reading.summary, read=read))
    problem = replace(problems[0], other_readings=tuple(problems[1:]))
    if problem.is_in_doubt or problem.other_readings:
        problem = choose_reading(layout, problem, _own_answers(layout, problem), settings)
    assert problem.reading and problem.read
    approve(problem.reading, problem.read)
    return _add(layout, case_files[problem.read.place], problem.cases, settings)


def add_cases(layout: Layout, name: str, cases: Sequence[Case], settings: Settings) -> Addition:
    return _add(layout, _case_file_of(layout, name), cases, settings)


def _case_file_of(layout: Layout, name: str) -> CaseFile:
    if not is_stored(layout, name):
        advice = 'keep it as a problem first, with "golfcheck new NAME --from FILE"'
        raise GolfcheckError(f"cases can be added only in a workspace; {advice}", name or None)
    return CaseFile.read(layout.root, layout.case_file(name))


def _add(
    layout: Layout, case_file: CaseFile, cases: Sequence[Case], settings: Settings
) -> Addition:
    """Append the cases, with their results from the references or checked by them."""
    settings = without_a_search(settings)
    check_settings(settings)
    problem = case_file.problem
    cases = [fitted(case, problem) for case in cases]
    references = layout.references(problem)
    if not references and any(case.expected is UNSTATED for case in cases):
        raise GolfcheckError(
            f"there is no reference/{problem.name}.py to give the result, so give it with --expect"
        )
    with Runtime(settings, layout.private_folders) as runtime:
        with Judge(runtime, problem, references) as judge:
            cases = list(map(partial(_as_written, problem), cases, judge.solve(cases)))
        added, repeats = case_file.append(cases)
        try:
            whole = replace(problem, cases=(*problem.cases, *added))
            results = _on_new_cases(runtime, layout, whole, added)
        except KeyboardInterrupt as interrupt:
            if added:
                place = f"{added[0].file}:{added[0].line}"
                interrupt.add_note(f"{plural(len(added), 'case')} had been added, from {place}")
            raise
    broken = [result for result in results if result.failure and not result.options.verdict]
    warnings = [str(result.error) for result in results if result.error]
    warnings += _ruled_out(problem, added)
    return Addition(tuple(added), tuple(repeats), tuple(broken), tuple(warnings))


def _as_written(problem: Problem, given: Case, solved: Case) -> Case:
    """What cannot be written, such as an iterator under `strict`, is left to the reference."""
    if given.expected is not UNSTATED or problem.random:
        return given
    return replace(solved, expected=problem.compare.as_written(solved.input, solved.expected))


def _on_new_cases(
    runtime: Runtime, layout: Layout, problem: Problem, added: Sequence[Case]
) -> list[Result]:
    """The answers' results on just the new cases."""
    answers = _own_answers(layout, problem)
    if not (added and answers):
        return []
    cases = [*problem.compare.cases_to_run_first(problem.cases[: -len(added)]), *added]
    references: Sequence[Solution] = ()
    if any(case.expected is UNSTATED for case in added):
        references = layout.references(problem)
    with Judge(runtime, problem, references) as judge:
        results = judge.verify(answers, cases=cases)
    return [result for result in results if result.is_answer]


def _own_answers(layout: Layout, problem: Problem) -> list[Solution]:
    files = layout.files(problem.name, "golf")
    return [own_answer(layout, file).as_solution(layout, problem) for file in files]


def _ruled_out(problem: Problem, added: Sequence[Case]) -> list[str]:
    space = Space(problem)
    cases = [c for c in added if c.form is problem.form and not isinstance(c.expected, Raised)]
    try:
        invalid = [case for case in cases if not space.valid([case.input])]
    except GolfcheckError:  # the hook need only cope with inputs in range
        return []
    return [f"{case.file}:{case.line}: the hook valid rules this input out" for case in invalid]


def run_answer(
    layout: Layout,
    name: str,
    file: str,
    input: TypedInput,
    settings: Settings,
    options: Options,
) -> Observation | Walkthrough:
    """With no input, it is run on every written case."""
    check_settings(replace(settings, pythons=tuple(filter(None, [options.python]))))
    problem = layout.problem(name)
    answer = one_answer(layout, file, options).as_solution(layout, problem)
    if problem.other_readings:
        problem = choose_reading(layout, problem, [answer], settings)
    with (
        Runtime(settings, layout.private_folders) as runtime,
        Judge(runtime, problem, layout.references(problem)) as judge,
    ):
        if input.is_missing(problem):
            return judge.observe_written_cases(answer)
        case = fitted(input.case(problem), problem)
        known = (*problem.cases, *problem.shared_cases)
        case = next((written for written in known if written.key == case.key), case)
        return judge.observe(answer, case)


def audit_problem(
    layout: Layout,
    name: str,
    settings: Settings,
    seconds: float,
    tell: Callable[[int, int], None],
    files: Sequence[str] = (),
) -> Audit:
    """`tell` hears how many of how many mutants have run. `files` replace its own answers."""
    check_settings(settings)
    problem = layout.problem(name)
    named = [answer for file in files for answer in answers_in(layout, file, Options())]
    chosen = runnable(named or answers_of(layout, name, Options()), Options())
    answers = [answer.as_solution(layout, problem) for answer in chosen]
    if problem.other_readings:
        problem = choose_reading(layout, problem, answers, settings)
    with Runtime(settings, layout.private_folders) as runtime:
        return audit(runtime, problem, layout.references(problem), answers, seconds, tell)
