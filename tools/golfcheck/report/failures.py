"""A failure for people: the input, what was expected, what came, and how to see it again."""

import re
from collections.abc import Iterable, Iterator

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED, AnyOf, Outcome, Printed, Raised, Stopped, Verdict
from golfcheck.core.values import Opaque, plain
from golfcheck.judge.results import Failure, Result
from golfcheck.report import grids
from golfcheck.report.commands import add_command, continued, is_of_a_workspace, rerun_command
from golfcheck.report.excerpts import Excerpt, in_step, line_diff
from golfcheck.report.phrases import convention_text, full_name
from golfcheck.report.screen import PLAIN, Screen, folded, wrapped
from golfcheck.report.visible import WIDTH, excerpt, visible, visible_lines

_MARGIN = len("  reference  ")  # the longest label
_TRACE_LINES, _INPUT_LINES = 12, 3
_BRIEF = 60  # columns of a value inside a sentence
_SEEN_AT_A_GLANCE = 8  # columns; a difference further in is pointed at
_NO_ONE_VALUE = (Raised, Stopped, AnyOf, Opaque)

Row = tuple[str, str]  # a label, and one line of text that is safe to show


def heading(result: Result) -> str:
    """The file, its verdict, and where the failing case comes from."""
    case = result.failure and result.failure.case
    text = f"{full_name(result)}: {result.verdict}"
    if case and case.line is not None:
        name = f' "{excerpt(case.name, width=60)}"' if case.name else ""
        text += f" on the case{name} at {case.file}:{case.line}"
    elif case:
        text += " on an inferred input" if result.inferred else " on a generated input"
    return visible(f"{text} (the reference is at fault)" if _blames_reference(result) else text)


def _blames_reference(result: Result) -> bool:
    return result.role == "reference" and result.failure is not None


def describe(result: Result, screen: Screen = PLAIN) -> str:
    """The whole account of a result that is not in order."""
    rows = [*(details(result.failure, screen) if result.failure else ()), *_remarks(result, screen)]
    case = result.failure and result.failure.case
    if _blames_reference(result) and case and case.line and result.verdict is Verdict.WRONG:
        rows += prose("note", "if the reference is right, then the written result is wrong", screen)
    if result.failure:
        rows += _command("again", rerun_command(result, result.failure, _room(screen)), screen)
    block = screen.paragraph(heading(result), "red", indent=4) + "\n" + aligned(rows)
    return block + _inferred(result, screen) if case and case.line is None else block


def describe_doubt(result: Result, screen: Screen = PLAIN) -> str:
    """The whole account of a doubt, with what would settle it."""
    assert result.doubt
    rows = [
        *details(result.doubt, screen),
        *_remarks(result, screen),
        *_settling(result, result.doubt, screen),
        *_command("again", rerun_command(result, result.doubt, _room(screen)), screen),
    ]
    made = "an inferred" if result.inferred else "a generated"
    title = visible(f"{full_name(result)}: pass, with a doubt on {made} input")
    return (
        screen.paragraph(title, "yellow", indent=4)
        + "\n"
        + aligned(rows)
        + _inferred(result, screen)
    )


def doubt_text(result: Result) -> str:
    """A doubt in one short sentence, or nothing if there is none."""
    if not (result.doubt and (case := result.doubt.case)):
        return ""
    text = f"doubt on {input_line(case, _BRIEF)}: {Excerpt.of(result.doubt.got).line(_BRIEF)}"
    if case.expected is UNSTATED or isinstance(result.doubt.got, Stopped):
        return text
    return f"{text}, not {Excerpt.of(case.expected).line(_BRIEF)}"


def _settling(result: Result, doubt: Failure, screen: Screen) -> Iterator[Row]:
    narrow = "correct the range below" if result.inferred else "narrow the range"
    advice = f"if the challenge rules this input out, {narrow}; if not, make it a case"
    if result.peers:  # there is no reference to give the case its result
        yield from prose("settle", f"{advice} with its right result, or add a reference", screen)
        return
    yield from prose("settle", advice, screen)
    if add := add_command(result, doubt):
        yield from _command("", add, screen)


def _inferred(result: Result, screen: Screen) -> str:
    """The range to paste. It is neither indented nor wrapped, since it must stay valid YAML."""
    if not result.inferred:
        return ""
    where = (
        "paste it into the case file" if is_of_a_workspace(result) else "give each range by --range"
    )
    advice = screen.lines(f"Inferred from the cases. Correct it, and {where}.", len("# "))
    comment = (f"# {line}" for line in advice)
    return "\n".join(["", *comment, visible_lines(result.inferred.rstrip("\n"))])


def _remarks(result: Result, screen: Screen) -> Iterator[Row]:
    if convention := convention_text(result):
        yield from prose("options", convention, screen)
    for note in result.notes:
        yield from prose("note", note, screen)


def aligned(rows: list[Row]) -> str:
    width = max([8, *(len(label) for label, _ in rows)])
    return "\n".join(f"  {label:<{width}}  {text}".rstrip() for label, text in rows)


def prose(label: str, text: str, screen: Screen) -> Iterator[Row]:
    return _labelled(label, screen.lines(visible(text), _MARGIN))


def _command(label: str, command: str, screen: Screen) -> Iterator[Row]:
    return _labelled(label, continued(command, screen.room(_MARGIN)) if screen.width else [command])


def _room(screen: Screen) -> int:
    return screen.room(_MARGIN, WIDTH)


def _labelled(label: str, lines: Iterable[str]) -> Iterator[Row]:
    return (("" if place else label, line) for place, line in enumerate(lines))


def details(failure: Failure, screen: Screen = PLAIN, got_label: str = "got") -> Iterator[Row]:
    """The input, the two outputs, their difference, and the traceback."""
    case, got = failure.case, failure.got
    if isinstance(got, Stopped) and got.verdict is Verdict.ILLEGAL:
        yield from prose("breach", got.message, screen)
        yield from _labelled("", _fitted(_lines(got.traceback), screen))
        return
    expected = case.expected if case else UNSTATED
    inputs = list(_input_rows(case, screen)) if case else []
    results = plain(expected), plain(got), screen.room(_MARGIN), screen.colour
    # An input that is a grid is drawn too, if it is too long to be read as text.
    is_long = case and not Excerpt.of(list(case.input)).fits(screen.room(_MARGIN))
    if case and is_long and (picture := grids.drawn(list(map(plain, case.input)), *results)):
        yield from _labelled("", picture)
    else:
        yield from inputs
        picture = grids.drawn([], *results)
        yield from _labelled("", picture) if picture else _outputs(expected, got, got_label, screen)
    if failure.also is not UNSTATED:
        yield from prose("but also", f"{shown(failure.also)} on another run", screen)
    yield from trace_rows(got, screen)


def input_line(case: Case, room: int = WIDTH) -> str:
    values = case.form.keyed(case.input).values() if case.input else ()
    return " ".join(Excerpt.of(value).line(room) for value in values) or "no input"


def _input_rows(case: Case, screen: Screen) -> Iterator[Row]:
    for key, value in case.form.keyed(case.input).items() if case.input else ():
        yield from value_rows(key, value, screen)


def shown(outcome: Outcome) -> str:
    """An outcome on one line."""
    return Excerpt.of(outcome).line()


def value_rows(label: str, outcome: Outcome, screen: Screen) -> Iterator[Row]:
    """An outcome that is compared with no other, and so may take a few lines."""
    if isinstance(outcome, _NO_ONE_VALUE):
        return prose(label, shown(outcome), screen)
    return _labelled(label, _few_lines(Excerpt.of(outcome), screen))


def _few_lines(text: Excerpt, screen: Screen) -> Iterable[str]:
    if not screen.width:
        return [text.line()]
    room = screen.room(_MARGIN)
    broken = folded if text.is_quoted else wrapped  # in quotes, every space counts
    return broken(text.line(_INPUT_LINES * (room - 4)), room)


def _outputs(expected: Outcome, got: Outcome, got_label: str, screen: Screen) -> Iterator[Row]:
    if expected is UNSTATED or any(isinstance(o, _NO_ONE_VALUE) for o in (expected, got)):
        if expected is not UNSTATED:
            yield "expected", Excerpt.of(expected).line(_room_for([Excerpt.of(expected)], screen))
        yield from value_rows(got_label, got, screen)
        return
    ours, theirs = Excerpt.of(expected), Excerpt.of(got)
    room = _room_for([ours, theirs], screen)
    one, other, column = in_step(ours, theirs, room)
    texts = [o.text if isinstance(o, Printed) else o for o in (expected, got)]
    if all(type(text) is str for text in texts) and any("\n" in t.strip("\n") for t in texts):
        changes = list(line_diff(texts[0], texts[1], screen.room(_MARGIN)))
        if changes and not (ours.fits(room) and theirs.fits(room)):  # excerpts would add nothing
            one, other = ours.in_brief("-"), theirs.in_brief("+")
        yield from (("expected", one), (got_label, other))
        yield from _labelled("diff", (screen.paint(*line) for line in changes))
        return
    yield from (("expected", one), (got_label, other))
    if column > _SEEN_AT_A_GLANCE and ours.is_quoted == theirs.is_quoted and one != other:
        yield "", " " * column + screen.paint("^", "red")


def _room_for(outputs: Iterable[Excerpt], screen: Screen) -> int:
    """A pipe gets outputs whole. What is too long even for that is cut as for a terminal."""
    is_whole = not screen.width and all(output.fits(WIDTH) for output in outputs)
    return WIDTH if is_whole else screen.room(_MARGIN)


def trace_rows(outcome: Outcome, screen: Screen = PLAIN) -> Iterator[Row]:
    """The answer's own traceback or stderr."""
    is_printed = isinstance(outcome, Printed)
    text = outcome.stderr if is_printed else getattr(outcome, "traceback", "")
    lines = _lines(text)
    if len(lines) > _TRACE_LINES:
        lines = [*lines[: _TRACE_LINES // 2], "...", *lines[1 - _TRACE_LINES // 2 :]]
    return _labelled("stderr" if is_printed else "trace", _fitted(lines, screen))


def _lines(text: str) -> list[str]:
    return text.strip("\n").split("\n") if text.strip() else []


def _fitted(trace: list[str], screen: Screen) -> Iterator[str]:
    """A line of code that has marks under it is cut with them, since folding would part the two."""
    lines, room = [line.expandtabs() for line in trace], _room(screen)
    while lines:
        line = Excerpt(lines.pop(0))
        if lines and re.fullmatch(r"[ |]*[~^][~^ ]*", lines[0]):
            marks = Excerpt(lines.pop(0))
            start = line.start_for(max(0, marks.text.find("^")), room)
            yield line.line(room, start)
            yield marks.line(room, start).replace(".", " ").rstrip()
        else:
            yield from _few_lines(line, screen)
