"""`add` and `run` as the command line asks for them, with an input that a person typed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from golfcheck.commands.api.adding import add, case_file_of
from golfcheck.commands.api.challenges import content_of, piped
from golfcheck.commands.api.workspace import Workspace, layout_of, one_answer
from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import Raised, decode
from golfcheck.core.settings import Settings
from golfcheck.judge.judge import Judge
from golfcheck.judge.results import Addition, Observation
from golfcheck.problem.casefile.reader import fitted
from golfcheck.problem.casefile.typed_cases import read_input, read_pasted, read_result
from golfcheck.problem.problem import Problem
from golfcheck.reading.cases import build_case
from golfcheck.rules.forms.options import Options
from golfcheck.run.runtime import Runtime


@dataclass(frozen=True)
class TypedInput:
    """Words, or a file that is the input's stdin, or both. The file `-` is our own stdin."""

    words: Sequence[str]
    stdin_file: str | None = None
    is_argv: bool = False  # the words are command-line arguments

    def case(self, problem: Problem) -> Case:
        if self.stdin_file is None and not self.is_argv:
            if not self.words and any(case.input for case in problem.cases[:1]):
                raise GolfcheckError("give the input: arguments, --stdin FILE or --argv")
            return read_input(problem, self.words)
        fields: dict[str, Any] = {"argv": list(self.words)} if self.is_argv else {}
        if self.stdin_file is not None:
            fields["stdin"] = decode(content_of(self.stdin_file))
        return build_case(fields)


def add_typed(
    workspace: Workspace,
    name: str,
    input: TypedInput,
    settings: Settings,
    *,
    expect: str | None,
    raises: bool,
    title: str | None,
) -> Addition:
    case_file = case_file_of(workspace, name)
    case = replace(input.case(case_file.problem), name=title)
    if raises or expect is not None:
        result = Raised() if expect is None else read_result(case_file.problem, expect)
        case = replace(case, expected=result)
    return add(layout_of(workspace), case_file, [case], settings)


def add_pasted(
    workspace: Workspace, name: str, file: str, settings: Settings
) -> tuple[Addition, str]:
    """Also says how the block was read. A problem's first cases may set its comparison."""
    case_file = case_file_of(workspace, name)
    block = read_pasted(case_file.problem, piped(file), file)
    if block.compare and not case_file.problem.cases:
        case_file = case_file.comparing_by(block.compare)
    return add(layout_of(workspace), case_file, block.cases, settings), block.summary


def run_answer(
    workspace: Workspace,
    name: str,
    file: str,
    input: TypedInput,
    settings: Settings,
    options: Options,
) -> Observation:
    layout = layout_of(workspace)
    problem = layout.problem(name)
    answer = one_answer(layout, file, options).as_solution(layout, problem)
    case = fitted(input.case(problem), problem)
    case = next((written for written in problem.cases if written.key == case.key), case)
    with (
        Runtime(settings, layout.private_folders) as runtime,
        Judge(runtime, problem, layout.references(problem)) as judge,
    ):
        return judge.observe(answer, case)
