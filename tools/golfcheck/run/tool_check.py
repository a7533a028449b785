"""Was it the solution that failed, or can its tool not work here at all?

The language's probe settles that. It is golfcheck's own program, so it may run unconfined too. In
a language that a workspace adds, an empty program has to do.
"""

import re
from contextlib import closing
from dataclasses import replace

from golfcheck.core.errors import CannotJudge
from golfcheck.core.outcomes import Printed
from golfcheck.problem.problem import Limits
from golfcheck.rules.forms.options import Options
from golfcheck.run.build import Build, Start
from golfcheck.run.host import ending
from golfcheck.run.machine import last_words, ulimit_advice

_WAIT = 20.0
_NOT_STARTED = (126, 127)
_DENIED = re.compile("(?i)permission denied|operation not permitted|EACCES|EPERM")
_LACKS_A_PART = re.compile(
    "No module named|Cannot find module|cannot load such file|Can't locate .* in @INC|"
    "can't open file|Cannot open assembly|Unable to access jarfile"
)


def check_interpreter(build: Build) -> None:
    """Check a tool before it runs a solution, since one that is broken may not say so by its
    status. A compiler does say so, and so does a language's own worker."""
    language = build.solution.language
    has_a_worker = build.driver.has_functions and not build.driver.template
    if language.probe and not language.is_compiled and not has_a_worker:
        check_tool(build)


def check_tool(build: Build) -> None:
    """Raises CannotJudge if the build's tool is at fault. The answer is kept for the whole run."""
    solution = build.solution
    faults = build.runtime.tool_faults
    tool = (solution.language.name, solution.options.python, solution.is_trusted)
    if tool not in faults:
        faults[tool] = _fault(build)
    if fault := faults[tool]:
        raise CannotJudge(fault)


def _fault(build: Build) -> str | None:
    language = build.solution.language
    probe = language.probe or ""
    as_is = _run(build, probe, trusted=build.solution.is_trusted)
    if _works(as_is, probe):
        return None
    said = _complaint(as_is)
    if _is_due_to_confinement(as_is, _run(build, probe, trusted=True), probe):
        return (
            f"confinement stops the tool for {language.title} from starting ({said}); list what it "
            'needs under "reads" in golfcheck.yaml, or use --no-sandbox'
        )
    if _is_broken(build, as_is):
        return f"the tool for {language.title} does not work here ({said}){ulimit_advice()}"
    return None


def _works(run: Printed, probe: str) -> bool:
    if run.status:
        return False
    if probe:
        return run.text.strip() == "1"
    return not _DENIED.search(run.stderr)


def _is_due_to_confinement(confined: Printed, unconfined: Printed, probe: str) -> bool:
    if confined.status != unconfined.status or (probe and _works(unconfined, probe)):
        return True
    is_denied = _DENIED.search(confined.stderr) and not _DENIED.search(unconfined.stderr)
    return bool(confined.status and is_denied)


def _is_broken(build: Build, probed: Printed) -> bool:
    """Whether a probe that failed, confined or not, shows that the tool runs no program."""
    language = build.solution.language
    if probed.status in _NOT_STARTED or _LACKS_A_PART.search(probed.stderr):
        return True
    if not language.probe:
        return False
    if not language.is_configured:
        return True
    # A workspace's flags may change what the probe does. But a tool that says the same words
    # whatever its program is not running any.
    if not re.search("[a-z]{2}", probed.text + probed.stderr):
        return False
    blank = _run(build, " ", trusted=build.solution.is_trusted)
    return _complaint(probed) == _complaint(blank)


def _complaint(run: Printed) -> str:
    if words := last_words(run.stderr) or last_words(run.text):
        return words
    return f"it {ending(run.status)}" if run.status else "it printed nothing"


def _run(build: Build, source: str, *, trusted: bool) -> Printed:
    """It has none of the solution's options, so that no stranger's flags run unconfined."""
    solution = replace(
        build.solution,
        source=source.encode(),
        role="reference" if trusted else "golf",
        options=Options(python=build.solution.options.python),
        mutated=False,
    )
    problem = replace(build.problem, limits=Limits())
    with closing(Build(build.runtime, problem, solution, "program")) as probe:
        outcome = probe.compile()
        if isinstance(outcome, Printed) and not outcome.status:
            streams = solution.language.dialect.streams(())
            outcome = probe.run_once(probe.program_brief(Start(cold=True)), _WAIT, streams)
    if isinstance(outcome, Printed):
        return outcome
    return Printed("", 1, outcome.message)
