"""`add`: appending cases, with their results from the references or checked by them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from golfcheck.commands.api.workspace import Workspace, is_in_a_workspace, layout_of
from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import UNSTATED, Raised
from golfcheck.core.settings import Settings
from golfcheck.inputs.space import Space
from golfcheck.judge.judge import Judge
from golfcheck.judge.results import Addition, Result
from golfcheck.problem.casefile.appending import CaseFile
from golfcheck.problem.casefile.reader import fitted
from golfcheck.problem.problem import Problem
from golfcheck.problem.workspace.layout import Layout
from golfcheck.problem.workspace.targets import own_answer
from golfcheck.run.runtime import Runtime, check_settings


class Stored(KeyboardInterrupt):
    """An interrupt that came when the cases had been added, and the answers were being tried."""

    added: Sequence[Case] = ()


def case_file_of(workspace: Workspace, name: str) -> CaseFile:
    if not is_in_a_workspace(workspace, name):
        advice = 'keep it as a problem first, with "golfcheck new NAME --from FILE"'
        raise GolfcheckError(f"cases can be added only in a workspace; {advice}", name or None)
    return CaseFile.read(workspace.root, layout_of(workspace).case_file(name))


def add(layout: Layout, case_file: CaseFile, cases: Sequence[Case], settings: Settings) -> Addition:
    settings = replace(settings, inputs=0, exhaustive=False)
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
            stored = Stored(*interrupt.args)
            stored.added = added
            raise stored from None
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
    files = layout.files(problem.name, "golf")
    answers = [own_answer(layout, file).as_solution(layout, problem) for file in files]
    if not (added and answers):
        return []
    cases = [*problem.compare.cases_to_run_first(problem.cases[: -len(added)]), *added]
    needs_results = any(case.expected is UNSTATED for case in added)
    with Judge(runtime, problem, layout.references(problem) if needs_results else []) as judge:
        results = judge.verify(answers, cases=cases)
    return [result for result in results if result.role == "golf"]


def _ruled_out(problem: Problem, added: Sequence[Case]) -> list[str]:
    space = Space(problem)
    cases = [c for c in added if c.form is problem.form and not isinstance(c.expected, Raised)]
    try:
        invalid = [case for case in cases if not space.valid([case.input])]
    except GolfcheckError:  # the hook need only cope with inputs in range
        return []
    return [f"{case.file}:{case.line}: the hook valid rules this input out" for case in invalid]
