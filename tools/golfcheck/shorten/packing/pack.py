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
from golfcheck.shorten.layout import is_printable
from golfcheck.shorten.packing import deflate, wrappers
from golfcheck.shorten.packing.names import Namings
from golfcheck.shorten.program import Program, is_same, parse_file
from golfcheck.shorten.start import passing_start
from golfcheck.shorten.verifier import Verifier

_NAMING, _VERIFYING = 0.35, 0.1  # shares of the time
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
    return score("", source, LANGUAGES["python"]).chars if chars else len(source)


class _Packing:
    """One source, and its best wrapper so far."""

    def __init__(self, source: bytes, chars: bool) -> None:
        self.source, self._chars = source, chars
        load = wrappers.payload(source)
        self._load, self.best, self.size, self.stale = load.with_imports_outside(), b"", 2**62, 0
        for packed in wrappers.as_text(load) if chars else ():
            self._offer(packed, load.source)
        inner = self._load.source
        own = deflate.streams(inner) if 0 < len(inner) <= deflate.LONGEST_SOURCE else ()
        self._streams: Iterator[bytes] = chain(wrappers.streams(inner), filter(None, own))
        self._try(next(self._streams))  # zlib and zopfli both get one turn in any case
        self._try(next(self._streams))

    def improve(self, count: int, budget: Budget, share: float) -> None:
        for _ in range(count):
            if not budget.allows(share) or (stream := next(self._streams, None)) is None:
                self.stale = _STALE
                return
            self._try(stream)

    def _try(self, stream: bytes) -> None:
        load, self.stale = self._load, self.stale + 1
        if self._chars:
            for packed in wrappers.deflated_as_text(load, stream):
                self._offer(packed, load.source)
        else:
            self._offer(wrappers.deflated(load, stream), load.source)

    def _offer(self, packed: bytes, source: bytes) -> None:
        new = len(packed.decode()) if self._chars else len(packed)
        is_fit = new < self.size and (not self._chars or wrappers.is_postable(packed))
        if is_fit and is_same(wrappers.unpacked(packed), source):
            self.best, self.size, self.stale = packed, new, 0


def pack(source: bytes, file: str, budget: Budget, *, chars: bool = False) -> Packed:
    """The source in its best wrapper, if that is shorter. It unpacks to the very same program."""
    parse_file(source, file)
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
    before, count = size(given, chars), _HEAT
    plain = min(given, *sources, key=lambda source: size(source, chars))
    while rivals[0].stale < _STALE and rivals[0].size < size(plain, chars) + _HOPELESS:
        for rival in rivals:
            rival.improve(count, budget, share)
        rivals = sorted(rivals, key=lambda rival: rival.size)[: -(-len(rivals) // 2)]
        budget.tell(f"the best has {rivals[0].size:,}")
        count = min(2 * count, 8 * _HEAT)
    winner = min(rivals, key=lambda rival: rival.size)
    best = winner.best if winner.size < size(plain, chars) else plain
    return Packed(best, before, size(best, chars), winner.size)


def pack_verified(verifier: Verifier, budget: Budget, *, chars: bool = False) -> Packed:
    """`pack`, with the variables renamed to compress better, and with the judge's verdict."""
    given, file = passing_start(verifier).source, verifier.answer.file
    source, finalists = wrappers.opened(given), []
    program = Program(parse_file(source, file), verifier.problem.entry)
    if is_printable(program.tree) and not program.sees_itself:
        finalists = Namings(source, program).search(budget, _NAMING)
    sources = list(dict.fromkeys([*finalists[:1], source, *finalists]))

    def attempts() -> Iterator[Packed]:
        yield _best_of(sources, given, file, budget, 1 - _VERIFYING, chars)
        yield (packed := pack(given, file, budget, chars=chars))
        yield replace(packed, source=given, after=packed.before)

    for packed in attempts():
        budget.tell(f"verifying {len(packed.source)} bytes")
        result = verifier.verify(packed.source, None)
        if result.verdict is Verdict.PASS:
            return replace(packed, before=size(verifier.answer.source, chars), result=result)
    raise Fails(result)
