"""A failure for people: the input, what was expected, what came, and how to see it again.

A doubt and a dispute are told in the same way, with what would settle them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED, AnyOf, Outcome, Printed, Raised, Stopped, Verdict
from golfcheck.core.values import Opaque, plain
from golfcheck.judge.results import Dispute, Failure, ProblemReport, Result
from golfcheck.report import grids
from golfcheck.report.commands import add_command, continued, is_of_a_workspace, rerun_command
from golfcheck.report.excerpts import Excerpt, in_step, line_diff, shown
from golfcheck.report.phrases import convention_text, full_name
from golfcheck.report.screen import PLAIN, Screen, folded, wrapped
from golfcheck.report.visible import WIDTH, excerpt, joined, visible, visible_lines

_LABEL = len("expected")  # the least width of the column of labels
_MARGIN = len("  reference  ")  # the longest label
_TRACE_LINES = 12
_INPUT_LINES = 3
_LOST_IN_WRAPPING = 4  # columns at the end of a line, which the next word does not fit
_BRIEF = 60  # columns of a name inside a sentence
_SEEN_AT_A_GLANCE = 8  # columns; a difference further in is pointed at
_NO_ONE_VALUE = (Raised, Stopped, AnyOf, Opaque)

Row = tuple[str, str]  # a label, and one line of text that is safe to show


def heading(result: Result) -> str:
    """The file, its verdict, and where the failing case comes from."""
    text = f"{full_name(result)}: {result.verdict}"
    evidence = result.failure or result.doubt
    if evidence and evidence.case:
        text += f" on {_origin(evidence.case, result.inferred)}"
    if result.role == "reference" and result.failure:
        text += " (the reference is at fault)"
    return visible(text)


def _origin(case: Case, inferred: str | None) -> str:
    name = f'"{excerpt(case.name, width=_BRIEF)}"' if case.name else ""
    if case.line is not None:
        return joined(" ", "the case", name, f"at {case.file}:{case.line}")
    if case.is_written and name:
        return f"the sample {name} of {case.file}"
    if case.is_written:
        return f"a sample of {case.file}"
    if inferred:
        return "an inferred input"
    return "a generated input"


def describe(result: Result, screen: Screen = PLAIN) -> str:
    """The whole account of a result that is not in order."""
    evidence = result.failure or result.doubt
    rows: list[Row] = []
    if evidence:
        rows += details(evidence, screen)
    rows += remarks(result, screen)
    on_a_written_case = result.failure and result.failure.is_on_a_written_case
    if result.role == "reference" and result.verdict is Verdict.WRONG and on_a_written_case:
        rows += prose("note", "if the reference is right, then the written result is wrong", screen)
    is_generated = evidence and evidence.case and not evidence.case.is_written
    if result.doubt and is_generated:
        add = add_command(result, result.doubt)
        rows += _settling(result.inferred, "mend the answer, and add the case", add, screen)
    if evidence:
        rows += _command("again", rerun_command(result, evidence, _room(screen)), screen)
    title = screen.paragraph(heading(result), "yellow" if result.doubt else "red", indent=4)
    lines = [title, aligned(rows)]
    if result.inferred and is_generated:
        lines += _range_to_paste(result.inferred, result, screen)
    return "\n".join(lines)


def remarks(result: Result, screen: Screen) -> Iterator[Row]:
    """Its options and its notes."""
    if convention := convention_text(result):
        yield from prose("options", convention, screen)
    for note in result.notes:
        yield from prose("note", note, screen)


def _settling(inferred: str | None, remedy: str, add: str | None, screen: Screen) -> Iterator[Row]:
    """The three ways to settle a doubt or a dispute. `add` makes its input a case."""
    change = "correct the range below" if inferred else "narrow the range"
    yield from prose("settle", f"If the challenge rules this input out, {change}.", screen)
    yield from prose("", f"If it does not, {remedy}.", screen)
    if add:
        yield from _command("", add, screen)
    yield from prose("", "To judge by the written cases alone, use --inputs 0.", screen)


def _range_to_paste(inferred: str, result: Result, screen: Screen) -> list[str]:
    """It is neither indented nor wrapped, since it must stay valid YAML."""
    advice = "Inferred from the cases. Correct it, and "
    if is_of_a_workspace(result):
        advice += "paste it into the case file."
    else:
        advice += "give each range by --range."
    comment = [f"# {line}" for line in screen.lines(advice, len("# "))]
    return [*comment, visible_lines(inferred.rstrip("\n"))]


def dispute_heading(problem: ProblemReport) -> str:
    assert problem.dispute
    origin = _origin(problem.dispute.case, problem.dispute.inferred)
    return visible(joined(": ", problem.name, f"disputed, since the answers differ on {origin}"))


def describe_dispute(problem: ProblemReport, screen: Screen = PLAIN) -> str:
    """The input, who gave what, and how to settle it."""
    dispute = problem.dispute
    assert dispute
    answer = problem.answers[0]  # any of them knows how a command names the problem
    rows = list(_input_rows(dispute.case, screen))
    rows += _who_gave_what(dispute, problem.answers, screen)
    note = "no reference says who is right, so no answer is ranked until this is settled"
    rows += prose("note", note, screen)
    disputed = Failure(dispute.case, UNSTATED, texts=dispute.texts)
    add = add_command(answer, disputed, ["--expect", "RESULT"])
    remedy = "add a reference, or the case with its right result"
    rows += _settling(dispute.inferred, remedy, add, screen)
    lines = [screen.paragraph(dispute_heading(problem), "yellow", indent=4), aligned(rows)]
    if dispute.inferred:
        lines += _range_to_paste(dispute.inferred, answer, screen)
    return "\n".join(lines)


def _who_gave_what(dispute: Dispute, answers: Sequence[Result], screen: Screen) -> Iterator[Row]:
    """Each output once, with all who gave it. Long outputs are cut where the first two differ."""
    names = {answer.file: full_name(answer) for answer in answers}
    givers: dict[Excerpt, list[str]] = {}
    for file, outcome in dispute.outputs:
        givers.setdefault(Excerpt.of(outcome), []).append(names.get(file, file))
    lines = in_step(list(givers), _room(screen)).lines
    for line, files in zip(lines, givers.values(), strict=True):
        yield "got", line
        yield from prose("  from", ", ".join(files), screen)


def aligned(rows: list[Row]) -> str:
    width = max([_LABEL, *(len(label) for label, _ in rows)])
    return "\n".join(f"  {label:<{width}}  {text}".rstrip() for label, text in rows)


def prose(label: str, text: str, screen: Screen) -> Iterator[Row]:
    return _labelled(label, screen.lines(visible(text), _MARGIN))


def _command(label: str, command: str, screen: Screen) -> Iterator[Row]:
    if not screen.width:
        return _labelled(label, [command])
    return _labelled(label, continued(command, screen.room(_MARGIN)))


def _room(screen: Screen) -> int:
    return screen.room(_MARGIN, WIDTH)


def _labelled(label: str, lines: Iterable[str]) -> Iterator[Row]:
    """The label stands beside the first line only."""
    for line in lines:
        yield label, line
        label = ""


def details(failure: Failure, screen: Screen = PLAIN, got_label: str = "got") -> Iterator[Row]:
    """The input, the two outputs, their difference, and the traceback."""
    got = failure.got
    if isinstance(got, Stopped) and got.verdict is Verdict.ILLEGAL:
        yield from prose("breach", got.message, screen)
        yield from _labelled("", _fitted(_lines(got.traceback), screen))
        return
    if failure.case:
        yield from _case_rows(failure.case, got, got_label, screen)
    else:
        yield from value_rows(got_label, got, screen)
    if failure.also is not UNSTATED:
        yield from prose("but also", f"{shown(failure.also)} on another run", screen)
    yield from trace_rows(got, screen)


def _case_rows(case: Case, got: Outcome, got_label: str, screen: Screen) -> Iterator[Row]:
    room = screen.room(_MARGIN)

    def picture(inputs: Iterable[object]) -> list[Row]:
        given = list(map(plain, inputs))
        lines = grids.drawn(given, plain(case.expected), plain(got), room, screen.colour)
        return list(_labelled("", lines))

    # An input that is a grid is drawn too, if it is too long to be read as text.
    is_long = not Excerpt.of(list(case.input)).fits(room)
    if is_long and (with_the_input := picture(case.input)):
        yield from with_the_input
        return
    yield from _input_rows(case, screen)
    yield from picture([]) or _outputs(case.expected, got, got_label, screen)


def _input_rows(case: Case, screen: Screen) -> Iterator[Row]:
    if case.input:
        for key, value in case.form.keyed(case.input).items():
            yield from value_rows(key, value, screen)


def value_rows(label: str, outcome: Outcome, screen: Screen) -> Iterator[Row]:
    """An outcome that is compared with no other, and so may take a few lines."""
    if isinstance(outcome, _NO_ONE_VALUE):
        return prose(label, shown(outcome), screen)
    return _labelled(label, _few_lines(Excerpt.of(outcome), screen))


def _few_lines(text: Excerpt, screen: Screen) -> Iterable[str]:
    if not screen.width:
        return [text.line()]
    room = screen.room(_MARGIN)
    line = text.line(_INPUT_LINES * (room - _LOST_IN_WRAPPING))
    if text.is_quoted:  # in quotes, every space counts
        return folded(line, room)
    return wrapped(line, room)


def _outputs(expected: Outcome, got: Outcome, got_label: str, screen: Screen) -> Iterator[Row]:
    if expected is UNSTATED:
        yield from value_rows(got_label, got, screen)
        return
    ours = Excerpt.of(expected)
    if isinstance(expected, _NO_ONE_VALUE) or isinstance(got, _NO_ONE_VALUE):
        yield "expected", ours.line(_room_for([ours], screen))
        yield from value_rows(got_label, got, screen)
        return
    theirs = Excerpt.of(got)
    room = _room_for([ours, theirs], screen)
    both = in_step([ours, theirs], room)
    one, other = both.lines
    texts = _texts_of_several_lines(expected, got)
    changes = []
    if texts:
        changes = list(line_diff(*texts, screen.room(_MARGIN)))
    if changes and not (ours.fits(room) and theirs.fits(room)):  # excerpts would add nothing
        one = ours.in_brief("-")
        other = theirs.in_brief("+")
    yield "expected", one
    yield got_label, other
    yield from _labelled("diff", [screen.paint(line, tint) for line, tint in changes])
    are_in_line = ours.is_quoted == theirs.is_quoted and not texts
    if are_in_line and both.column > _SEEN_AT_A_GLANCE and one != other:
        yield "", " " * both.column + screen.paint("^", "red")


def _texts_of_several_lines(expected: Outcome, got: Outcome) -> tuple[str, str] | None:
    """Both outputs, if they are texts of which a diff by lines would say something."""
    if isinstance(expected, Printed):
        expected = expected.text
    if isinstance(got, Printed):
        got = got.text
    if type(expected) is not str or type(got) is not str:
        return None
    if "\n" in expected.strip("\n") or "\n" in got.strip("\n"):
        return expected, got
    return None


def _room_for(outputs: Iterable[Excerpt], screen: Screen) -> int:
    """A pipe gets outputs whole. What is too long even for that is cut as for a terminal."""
    if not screen.width and all(output.fits(WIDTH) for output in outputs):
        return WIDTH
    return screen.room(_MARGIN)


def trace_rows(outcome: Outcome, screen: Screen = PLAIN) -> Iterator[Row]:
    """The answer's own traceback or stderr."""
    if isinstance(outcome, Printed):
        yield from stream_rows("stderr", outcome.stderr, screen)
    elif isinstance(outcome, Raised | Stopped):
        yield from stream_rows("trace", outcome.traceback, screen)


def stream_rows(label: str, text: str, screen: Screen) -> Iterator[Row]:
    """Line by line, without the middle of a long text."""
    return _labelled(label, _fitted(_both_ends(text), screen))


def _both_ends(text: str) -> list[str]:
    lines = _lines(text)
    if len(lines) <= _TRACE_LINES:
        return lines
    half = _TRACE_LINES // 2
    return [*lines[:half], "...", *lines[1 - half :]]


def _lines(text: str) -> list[str]:
    if not text.strip():
        return []
    return text.strip("\n").split("\n")


def _fitted(trace: list[str], screen: Screen) -> Iterator[str]:
    """A line of code that has marks under it is cut with them, since folding would part the two."""
    lines = [line.expandtabs() for line in trace]
    room = _room(screen)
    while lines:
        line = Excerpt(lines.pop(0))
        if lines and re.fullmatch(r"[ |]*[~^][~^ ]*", lines[0]):
            marks = Excerpt(lines.pop(0))
            start = line.start_for(max(0, marks.text.find("^")), room)
            yield line.line(room, start)
            yield marks.line(room, start).replace(".", " ").rstrip()
        else:
            yield from _few_lines(line, screen)
