"""`pack`: the shortest self-extracting form of a program."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import Verdict
from golfcheck.judge.refusals import Fails
from golfcheck.judge.results import Result
from golfcheck.rules.languages.score import score
from golfcheck.rules.languages.table import LANGUAGES
from golfcheck.shorten.budget import Budget
from golfcheck.shorten.packing import deflate, wrappers
from golfcheck.shorten.packing.names import Namings
from golfcheck.shorten.syntax.program import read_program
from golfcheck.shorten.syntax.trees import is_same, parse
from golfcheck.shorten.verifier import Verifier

# Shares of the time.
_NAMING = 0.35
_VERIFYING = 0.1
_HEAT = 40  # streams that each rival gets in the first heat. Each later heat doubles that
_STALE = 2000  # streams in a row that gain nothing, after which the search ends
_HOPELESS = 12  # bytes over the source, which no search for a better stream will make up


@dataclass(frozen=True)
class Packed:
    """`source` is the file itself where nothing was shorter. `result` is the judge's, if asked."""

    source: bytes
    before: int  # the size of the file, in the unit that was asked for
    after: int
    wrapped: int  # the size of the best wrapper, even if that lost
    result: Result | None = None


def size(source: bytes, chars: bool) -> int:
    if chars:
        return score("", source, LANGUAGES["python"]).chars
    return len(source)


class _Packing:
    """One source, and its best wrapper so far."""

    def __init__(self, source: bytes, chars: bool) -> None:
        self.source = source
        self._chars = chars
        load = wrappers.payload(source)
        self._load = load.with_imports_outside()
        self.best = b""
        self.size = 2**62
        self.stale = 0
        if chars:
            for packed in wrappers.as_text(load):
                self._offer(packed, load.source)
        inner = self._load.source
        self._streams = wrappers.streams(inner)
        if 0 < len(inner) <= deflate.LONGEST_SOURCE:
            self._streams = chain(self._streams, filter(None, deflate.streams(inner)))
        self._try(next(self._streams))  # zlib and zopfli both get one turn in any case
        self._try(next(self._streams))

    def improve(self, count: int, budget: Budget, share: float) -> None:
        for _ in range(count):
            if not budget.allows(share) or (stream := next(self._streams, None)) is None:
                self.stale = _STALE
                return
            self._try(stream)

    def _try(self, stream: bytes) -> None:
        load = self._load
        self.stale += 1
        if self._chars:
            for packed in wrappers.deflated_as_text(load, stream):
                self._offer(packed, load.source)
        else:
            self._offer(wrappers.deflated(load, stream), load.source)

    def _offer(self, packed: bytes, source: bytes) -> None:
        new = size(packed, self._chars)
        is_fit = new < self.size and (not self._chars or wrappers.is_postable(packed))
        if is_fit and is_same(wrappers.unpacked(packed), source):
            self.best = packed
            self.size = new
            self.stale = 0


def pack(source: bytes, file: str, budget: Budget, *, chars: bool = False) -> Packed:
    """The source in its best wrapper, if that is shorter. It unpacks to the very same program."""
    try:
        parse(source)
    except SyntaxError as error:
        raise GolfcheckError(
            f"this Python cannot read it: {error.msg}", file, error.lineno
        ) from None
    return _best_of([wrappers.opened(source)], source, file, budget, 1, chars)


def _best_of(
    sources: Sequence[bytes], given: bytes, file: str, budget: Budget, share: float, chars: bool
) -> Packed:
    """The sources compete in heats, and the worse half of them drops out after each."""
    try:
        rivals = [_Packing(source, chars) for source in sources[:2]]
        rivals += (_Packing(source, chars) for source in sources[2:] if budget.allows(share))
    except (SyntaxError, RecursionError) as error:
        raise GolfcheckError(f"it cannot be packed: {error}", file) from None
    before = size(given, chars)
    count = _HEAT
    plain = min(given, *sources, key=lambda source: size(source, chars))
    while rivals[0].stale < _STALE and rivals[0].size < size(plain, chars) + _HOPELESS:
        for rival in rivals:
            rival.improve(count, budget, share)
        rivals = sorted(rivals, key=lambda rival: rival.size)[: -(-len(rivals) // 2)]
        budget.tell(f"the best has {rivals[0].size:,}")
        count = min(2 * count, 8 * _HEAT)
    winner = min(rivals, key=lambda rival: rival.size)
    best = min(plain, winner.best or plain, key=lambda source: size(source, chars))
    return Packed(best, before, size(best, chars), winner.size)


def pack_verified(verifier: Verifier, budget: Budget, *, chars: bool = False) -> Packed:
    """`pack`, with the variables renamed to compress better, and with the judge's verdict."""
    verifier, start = verifier.started()
    given = start.source
    file = verifier.answer.file
    source = wrappers.opened(given)
    finalists = []
    program = read_program(source, verifier.problem.entry)
    if program and not program.sees_itself:
        finalists = Namings(source, program).search(budget, _NAMING)
    sources = list(dict.fromkeys([*finalists[:1], source, *finalists]))

    def attempts() -> Iterator[Packed]:
        yield _best_of(sources, given, file, budget, 1 - _VERIFYING, chars)
        yield (packed := pack(given, file, budget, chars=chars))
        yield replace(packed, source=given, after=packed.before)

    inputs = None
    if verifier.is_its_own_reference:  # it may differ from itself on inputs that nobody asked for
        inputs = 0
    for packed in attempts():
        budget.tell(f"verifying {len(packed.source)} bytes")
        result = verifier.result(verifier.job(packed.source, inputs, seed=1))
        if result.verdict is Verdict.PASS:
            return replace(packed, before=size(verifier.answer.source, chars), result=result)
    raise Fails(result)
