"""The ways to change a version, in the stages in which they are tried."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

from golfcheck.shorten.edits import shrinking, sideways
from golfcheck.shorten.edits.text import LONGEST_TEXT, Text
from golfcheck.shorten.recorded import Recorder
from golfcheck.shorten.rewrites import REWRITES
from golfcheck.shorten.rewrites.patterns import Rewrite
from golfcheck.shorten.syntax.program import Program, read_program

# A text, or a number from 9 up, which is how golf writes "large enough".
_DATA = re.compile(rb"""(?s)"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\d.e]*\d|9""")


@dataclass(frozen=True)
class Subject:
    """A source, in the forms that moves work on."""

    source: bytes
    entry: str | None = None
    is_python_2: bool = False
    others: Sequence[Text] = ()

    @cached_property
    def text(self) -> Text | None:
        if len(self.source) <= LONGEST_TEXT:
            return Text(self.source, self.others)
        return None

    @cached_property
    def program(self) -> Program | None:
        return read_program(self.source, self.entry, self.is_python_2)


@dataclass(frozen=True)
class Move:
    """`tip` is how a step is listed for the user. What it proposes may not even compile."""

    tip: str
    propose: Callable[[Subject], Iterator[bytes]]


@dataclass(frozen=True)
class Stage:
    """`delay` puts it behind the work on versions that are up to so many bytes longer."""

    delay: float
    moves: Sequence[Move]
    are_guesses: bool = True  # so that one which passes a few inputs is still likely to be wrong
    retries: bool = False  # changes that have failed in other versions
    growth: int = 0  # bytes that a step may add
    idle_delay: float = 0  # more, for a version that has saved nothing: it would find little new


def proposals(program: Program, rewrite: Rewrite) -> Iterator[bytes]:
    if rewrite.python2 and not program.is_python_2:
        return
    with suppress(RecursionError):
        for edit in rewrite.propose(program):
            with suppress(ValueError):
                yield program.edited(edit)


def _on(form: str, tip: str, propose: Callable[..., Iterator[bytes]]) -> Move:
    """A move that needs the subject in a form which it may lack."""

    def if_it_has_that(subject: Subject) -> Iterator[bytes]:
        if found := getattr(subject, form):
            yield from propose(found)

    return Move(tip, if_it_has_that)


_on_tree = partial(_on, "program")
_on_text = partial(_on, "text")


def _rewriting(rewrites: Sequence[Rewrite]) -> list[Stage]:
    def moves(late: bool) -> list[Move]:
        return [_on_tree(r.tip, partial(proposals, rewrite=r)) for r in rewrites if r.late is late]

    tidying = [
        _on_tree("layout", partial(proposals, rewrite=Rewrite("", lambda _: iter([{}])))),
        Move("drop the final newline", lambda subject: iter([subject.source.rstrip()])),
    ]
    return [
        Stage(-0.1, tidying, are_guesses=False, retries=True),
        Stage(0, moves(late=False), are_guesses=False, growth=14, idle_delay=0.3),
        Stage(0.1, moves(late=True), are_guesses=False, growth=6, idle_delay=1.2),
    ]


def safe_stages() -> list[Stage]:
    """Those that keep the meaning of any program."""
    tidying, *others = _rewriting([rewrite for rewrite in REWRITES if rewrite.exact])
    return [tidying, *_guarded(others, _unless_it_sees_itself)]


def _guarded(stages: Sequence[Stage], guard: Callable[..., Iterator[bytes]]) -> list[Stage]:
    return [
        replace(stage, moves=[Move(move.tip, partial(guard, move)) for move in stage.moves])
        for stage in stages
    ]


def _unless_it_sees_itself(move: Move, subject: Subject) -> Iterator[bytes]:
    if subject.program and not subject.program.sees_itself:
        yield from move.propose(subject)


def tip_stages() -> list[Stage]:
    """For inputs that are only inferred. A challenge's own may be larger, or more varied."""
    return _rewriting(REWRITES) + _guarded(_editing(), _with_the_same_data)


def _with_the_same_data(move: Move, subject: Subject) -> Iterator[bytes]:
    """Texts and large numbers may be there for inputs that were not tried, as in `range(99)`."""
    data = sorted(_DATA.findall(subject.source))
    for new in move.propose(subject):
        if sorted(_DATA.findall(new)) == data:
            yield new
        else:
            yield b""  # a chance to look at the clock


def fitting_stages(recorder: Recorder) -> list[Stage]:
    """All the moves, for when the inputs at hand are those that count."""

    def searching(seconds: float) -> list[Move]:
        return [_on_tree("the same values", partial(recorder.proposals, seconds=seconds))]

    return [
        *_rewriting(REWRITES),
        *_editing(),
        Stage(0.7, searching(0.03), retries=True, idle_delay=0.3),
        Stage(1.6, searching(0.25), retries=True, idle_delay=0.8),
        Stage(3.5, searching(2), retries=True, idle_delay=1),
    ]


def _editing() -> list[Stage]:
    likeliest = [
        _on_text("delete a piece", shrinking.deletions),
        _on_text("unwrap", shrinking.unwrappings),
        _on_text("a stand-in", shrinking.stand_ins),
        _on_text("move a walrus", sideways.moved_walruses),
        _on_text("multiply the code", shrinking.repeated_text),
    ]
    level = [
        _on_text("another token", sideways.other_tokens),
        _on_text("change places", sideways.swaps),
        _on_text("share a name", sideways.shared_names),
        _on_text("a smaller number", shrinking.smaller_numbers),
    ]
    wider = [
        _on_text("a piece of another answer", shrinking.borrowed_pieces),
        _on_text("another term", sideways.other_terms),
        _on_text("move a piece", sideways.moved_suffixes),
        _on_text("move a piece", sideways.moved_prefixes),
        _on_text("do without a variable", shrinking.fewer_variables),
        _on_text("change every copy", shrinking.everywhere),
    ]
    widest = [
        _on_text("two numbers at once", sideways.paired_numbers),
        _on_text("another expression", shrinking.other_expressions),
    ]
    return [
        Stage(0.2, likeliest),
        Stage(0.5, level),
        Stage(1.0, wider),
        Stage(1.5, likeliest, retries=True),
        Stage(1.7, widest),
        Stage(2.4, [_on_text("two edits at once", sideways.double_edits)]),
        Stage(3, [_on_text("another expression", sideways.longer_expressions)], growth=1),
    ]
