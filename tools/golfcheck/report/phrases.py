"""What reports say of a result, in the same words in every format."""

from golfcheck.core.errors import plural
from golfcheck.core.notation.literals import briefly as abridged
from golfcheck.core.outcomes import Verdict, decode
from golfcheck.judge.results import ProblemReport, Result
from golfcheck.report.visible import excerpt, joined
from golfcheck.rules.forms.options import OPTIONS, forms_of
from golfcheck.rules.languages.table import LANGUAGES
from golfcheck.rules.ranges.sizes import roughly

_INLINE = 24  # characters that name code from the command line


def claim(result: Result, *, briefly: bool = False) -> str:
    """What the run showed, and no more. `briefly` leaves out the seed if it is the usual one."""
    parts = [_inputs_tried(result, briefly)]
    if result.verdict is Verdict.PASS:
        if result.runs:
            parts.append(plural(result.runs, "run"))
        parts += _shortfalls(result)
    return ", ".join(parts)


def _shortfalls(result: Result) -> list[str]:
    """What an answer that passes was too slow for."""
    parts = []
    if result.too_slow_on and result.too_slow_on.input:
        shown = excerpt(abridged(list(result.too_slow_on.input)), width=_INLINE)
        parts.append(f"too slow on {shown}")
    elif result.too_slow_on:  # the input is withheld
        parts.append("too slow on larger inputs")
    if result.seeds_left_out and result.seeds:
        parts.append(f"repeated on {result.seeds} of {result.seeds + result.seeds_left_out} seeds")
    elif result.seeds_left_out:
        parts.append("not repeated")
    return parts


def _inputs_tried(result: Result, briefly: bool) -> str:
    if result.verdict is not Verdict.PASS:
        return _tried_in_vain(result)
    if result.is_sampled:
        return plural(result.inputs or result.cases, "input")
    if result.exhaustive and not result.inputs:
        return "its only case"
    if not result.inputs:
        return f"written cases only ({result.cases:,})"
    if result.exhaustive:
        return joined(", ", _whole_range(result), _against_peers(result))
    sample = f"{result.inputs:,} {_how_made(result)}"
    if result.range_size:
        sample = f"{result.inputs:,} of {roughly(result.range_size)}"
    if result.seed or not briefly:
        sample += f", seed {result.seed}"
    return joined(", ", sample, _against_peers(result))


def _tried_in_vain(result: Result) -> str:
    parts = []
    if result.cases:
        parts.append(plural(result.cases, "case"))
    if result.inputs:
        parts.append(plural(result.inputs, "input"))
    if parts:
        return ", ".join(parts)
    if result.verdict in (Verdict.UNVERIFIED, Verdict.ILLEGAL):
        return "not run"
    return "no case finished"


def _how_made(result: Result) -> str:
    return "inferred" if result.inferred else "generated"


def _against_peers(result: Result) -> str:
    if not result.peers:
        return ""
    return f"against {plural(result.peers, 'other answer')}"


def _whole_range(result: Result, of_what: str = "") -> str:
    more = result.inputs_beyond_range
    whole = f"all {plural(result.inputs - more, 'input')}{of_what}"
    if more:
        return f"{whole}, and {more:,} more"
    return whole


def is_disputed(problem: ProblemReport, result: Result) -> bool:
    """Whether it would be ranked, if the problem's answers agreed."""
    return problem.dispute is not None and result.provisional


def verdict_text(problem: ProblemReport, result: Result) -> str:
    if result.options.verdict is result.verdict:
        return f"{result.verdict} (declared)"
    if is_disputed(problem, result):
        return f"{result.verdict} (disputed)"
    return result.verdict


def alarm_colour(result: Result) -> str | None:
    """The colour of a result that needs a look."""
    if not result.ok and result.verdict is not Verdict.DOUBTED:
        return "red"
    if not result.ok or result.provisional or result.verdict is Verdict.UNVERIFIED:
        return "yellow"
    return None


def evidence(result: Result) -> str:
    """What a pass rests on, to follow "verified on"."""
    if result.exhaustive and not result.inputs and not result.runs:
        return "its only case, since it takes no input"
    tried = []
    if result.cases:
        tried.append(plural(result.cases, "written case"))
    if result.inputs:
        tried.append(joined(", compared only ", _searched(result), _against_peers(result)))
    parts = [" and ".join(tried)]
    if result.runs:
        parts.append(f"in {plural(result.runs, 'run')}")
    return ", ".join(parts + _shortfalls(result))


def _searched(result: Result) -> str:
    if result.exhaustive:
        return _whole_range(result, " of the range")
    sample = plural(result.inputs, f"{_how_made(result)} input")
    if result.range_size:
        return f"{sample} out of {roughly(result.range_size)}"
    return sample


def signed(number: int | None) -> str:
    """A difference: +2, 0, -3, or nothing where there is none."""
    if number is None:
        return ""
    if number == 0:
        return "0"
    return f"{number:+}"


def short_name(result: Result) -> str:
    """The file without the folders that its row makes plain, or the code if it has no file."""
    if result.is_inline:
        return full_name(result)
    name = result.file.removeprefix(f"golf/{result.problem}/").removeprefix("golf/")
    if result.golfer:
        name = "/".join(result.file.split("/")[-2:])
    if result.role == "reference":
        name = name.replace(f"reference/{result.problem}/", "reference/")
    if result.python:
        return f"{name} ({result.python})"
    return name


def full_name(result: Result) -> str:
    name = result.file
    if result.is_inline:
        name = f"-e {excerpt(decode(result.source), width=_INLINE)}"
    if result.python:
        return f"{name} on Python {result.python}"
    return name


def convention_text(result: Result) -> str:
    """How the answer is called, as a case file would have it, or nothing for the default way."""
    forms = forms_of(result.options)
    spelled = {option.key: option.to_yaml for option in OPTIONS.values()}
    return ", ".join(f"{key}: {spelled[key](value)}" for key, value in forms.items())


def language_title(name: str) -> str:
    """A language in a heading, where its toolchain would be in the way."""
    if name not in LANGUAGES:
        return name
    return LANGUAGES[name].title.partition(" (")[0]
