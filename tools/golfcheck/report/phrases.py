"""What reports say of a result, in the same words in every format."""

from golfcheck.core.notation.literals import briefly as abridged
from golfcheck.core.outcomes import Verdict, decode
from golfcheck.judge.results import ProblemReport, Result
from golfcheck.report.visible import excerpt, plural
from golfcheck.rules.forms.options import OPTIONS, forms_of
from golfcheck.rules.languages.table import LANGUAGES
from golfcheck.rules.ranges.base import roughly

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
    if result.too_slow_on:
        shown = excerpt(abridged(list(result.too_slow_on.input)), width=_INLINE)
        parts.append(f"too slow on {shown}")
    if result.seeds_left_out and result.seeds:
        parts.append(f"repeated on {result.seeds} of {result.seeds + result.seeds_left_out} seeds")
    elif result.seeds_left_out:
        parts.append("not repeated")
    return parts


def _inputs_tried(result: Result, briefly: bool) -> str:
    if result.verdict is Verdict.UNVERIFIED and not result.cases:
        return "not run"
    if result.is_sampled and result.verdict is Verdict.PASS:
        return plural(result.inputs or result.cases, "input")
    if result.exhaustive and not result.inputs:
        return "its only case"
    if result.exhaustive:
        return _whole_range(result) + _against_peers(result, ", ")
    if result.verdict is not Verdict.PASS:
        counts = ((result.cases, "case"), (result.inputs, "input"))
        return ", ".join(plural(count, noun) for count, noun in counts if count) or "not run"
    if not result.inputs:
        return f"written cases only ({result.cases:,})"
    made = "inferred" if result.inferred else "generated"
    out_of = f"of {roughly(result.range_size)}" if result.range_size else made
    seed = "" if briefly and not result.seed else f", seed {result.seed}"
    return f"{result.inputs:,} {out_of}{seed}{_against_peers(result, ', ')}"


def _against_peers(result: Result, joint: str) -> str:
    return f"{joint}against {plural(result.peers, 'other answer')}" if result.peers else ""


def _whole_range(result: Result, of_what: str = "") -> str:
    more = result.inputs_beyond_range
    whole = f"all {plural(result.inputs - more, 'input')}{of_what}"
    return f"{whole}, and {more:,} more" if more else whole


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
    if result.exhaustive:
        searched = _whole_range(result, " of the range")
    else:
        out_of = f" out of {roughly(result.range_size)}" if result.range_size else ""
        noun = "inferred input" if result.inferred else "generated input"
        searched = plural(result.inputs, noun) + out_of
    searched += _against_peers(result, ", compared only ")
    parts = ((result.cases, plural(result.cases, "written case")), (result.inputs, searched))
    runs = f", in {plural(result.runs, 'run')}" if result.runs else ""
    tried = " and ".join(text for count, text in parts if count) + runs
    return ", ".join([tried, *_shortfalls(result)])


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
