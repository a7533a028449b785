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
from golfcheck.run.build import Build
from golfcheck.run.host import ending
from golfcheck.run.job import Start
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
    status. A compiler does, and a driver has started its own tool by then."""
    language = build.solution.language
    if language.probe and not (language.is_compiled or build.driver.has_functions):
        check_tool(build)


def check_tool(build: Build) -> None:
    """Raises CannotJudge if the build's tool is at fault. The answer is kept for the whole run."""
    solution, known = build.solution, build.runtime.tool_faults
    key = solution.language.name, solution.options.python, solution.is_trusted
    if key not in known:
        known[key] = _fault(build)
    if fault := known[key]:
        raise CannotJudge(fault)


def _fault(build: Build) -> str | None:
    language, is_trusted = build.solution.language, build.solution.is_trusted
    probe = language.probe or ""

    def works(run: Printed) -> bool:
        is_right = run.text.strip() == "1" if probe else not _DENIED.search(run.stderr)
        return is_right and not run.status

    as_is = _run(build, probe, trusted=is_trusted)
    if works(as_is):
        return None
    said = _complaint(as_is)
    unconfined = _run(build, probe, trusted=True)
    is_denied = _DENIED.search(as_is.stderr) and not _DENIED.search(unconfined.stderr)
    differs = as_is.status != unconfined.status or (probe and works(unconfined))
    if differs or (as_is.status and is_denied):
        return (
            f"confinement stops the tool for {language.title} from starting ({said}); list what it "
            'needs under "reads" in golfcheck.yaml, or use --no-sandbox'
        )
    is_broken = as_is.status in _NOT_STARTED or bool(_LACKS_A_PART.search(as_is.stderr))
    if probe and not is_broken:
        # A workspace's flags may change what the probe does. But a tool that says the same words
        # whatever its program is not running any.
        has_words = bool(re.search("[a-z]{2}", as_is.text + as_is.stderr))
        is_broken = not language.is_configured or (
            has_words and said == _complaint(_run(build, " ", trusted=is_trusted))
        )
    if is_broken:
        return f"the tool for {language.title} does not work here ({said}){ulimit_advice()}"
    return None


def _complaint(run: Printed) -> str:
    silence = f"it {ending(run.status)}" if run.status else "it printed nothing"
    return last_words(run.stderr) or last_words(run.text) or silence


def _run(build: Build, source: str, *, trusted: bool) -> Printed:
    solution = replace(
        build.solution,
        source=source.encode(),
        role="reference" if trusted else "golf",
        options=Options(python=build.solution.options.python),
        mutated=False,
    )
    with closing(Build(build.runtime, replace(build.problem, limits=Limits()), solution)) as probe:
        outcome = probe.compile()
        if isinstance(outcome, Printed) and not outcome.status:
            streams = solution.language.dialect.streams(())
            outcome = probe.run_once(probe.program_brief(Start(cold=True)), _WAIT, streams)
    return outcome if isinstance(outcome, Printed) else Printed("", 1, outcome.message)
