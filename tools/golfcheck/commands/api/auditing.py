"""`audit`."""

from collections.abc import Callable, Sequence

from golfcheck.commands.api.workspace import Workspace, layout_of, runnable
from golfcheck.core.settings import Settings
from golfcheck.judge.audit.survey import Audit, audit
from golfcheck.problem.workspace.targets import answers_in, answers_of
from golfcheck.rules.forms.options import Options
from golfcheck.run.runtime import Runtime


def audit_problem(
    workspace: Workspace,
    name: str,
    settings: Settings,
    seconds: float,
    tell: Callable[[int, int], None],
    files: Sequence[str] = (),
) -> Audit:
    """`tell` hears how many of how many mutants have run. `files` replace its own answers."""
    layout = layout_of(workspace)
    problem = layout.problem(name)
    named = [answer for file in files for answer in answers_in(layout, file, Options())]
    chosen = runnable(named or answers_of(layout, name, Options()), Options())
    answers = [answer.as_solution(layout, problem) for answer in chosen]
    with Runtime(settings, layout.private_folders) as runtime:
        return audit(runtime, problem, layout.references(problem), answers, seconds, tell)
