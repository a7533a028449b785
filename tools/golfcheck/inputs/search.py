"""Which generated inputs a run tries, and in what order.

The order depends only on the problem, the seed and the reference, never on the clock.
A run that is cut short has therefore tried a prefix of it, which `--inputs` can repeat.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, cycle, islice, zip_longest
from math import inf
from random import Random

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.core.values import Input, identity
from golfcheck.inputs.constants import Constant, holding, with_constants
from golfcheck.inputs.pioneers import Pioneers
from golfcheck.inputs.rarities import Rarities
from golfcheck.inputs.space import Space
from golfcheck.rules.ranges.base import roughly
from golfcheck.rules.ranges.inputs import Inputs

DEFAULT_INPUTS = 10_000
SMALL_RANGE = 100_000  # a range up to this size is run whole by default, if time allows
HOPELESS = 10**9
_SMALLEST_AT_FIRST = 12  # of the smallest inputs, before anything else
_EARLY = 600
_PLAIN_START = 100
_ROUND, _LONG_ROUND = 400, 8192
_LONGEST_ROUND, _SECONDS_A_ROUND = 2**15, 1.0
_ROUND_BYTES = 2**18  # keeps a round of large inputs quick
_REMEMBERED = 150_000  # inputs, to skip repeats in bounded memory
_DRAWS_FOR_EACH = 20  # how hard to try for each valid input


class Search:
    """Iterating gives rounds of inputs. Tell it the reference's results after each.

    It begins with a mixture of small, extreme, random and edited inputs. Where the range is to be
    run whole, it goes on to list what the mixture left out.
    """

    def __init__(self, space: Space, settings: Settings) -> None:
        self.space = space
        self.rng = Random(settings.seed)
        size, asked = space.range.size if space.range else inf, settings.inputs
        if settings.exhaustive and space.range and size > HOPELESS:
            raise GolfcheckError(
                f"--exhaustive is hopeless here: the range {space.range.describe()} has "
                f"{roughly(space.range.size)} inputs, and the limit is 1e9; "
                "narrow it, or use --inputs N",
                space.problem.file,
            )
        self.is_small = size <= SMALL_RANGE
        self.in_order = bool(space.range) and (
            settings.exhaustive or SMALL_RANGE < size <= (asked or 0)
        )
        self._limit = DEFAULT_INPUTS if asked is None else asked
        if asked is None and (self.is_small or self.in_order):
            self._limit = int(size) + (DEFAULT_INPUTS if space.problem.hooks.generate else 0)
        self.count = 0  # inputs given out
        self.drawn = 0  # candidates, with those that `valid` dropped
        self.end_of_range: int | None = None  # the count when the listing of the range ended
        self.valid_in_range = 0  # how many of the inputs up to there the range has
        self._out_of_range = 0  # inputs that the hook `generate` made beyond the range
        self._is_cut = False  # whether the limit kept back an input that had been drawn
        self._seen: set[int] = set()
        self._rarities = Rarities()
        self.constants: Sequence[Constant] = ()  # the reference's
        self.pioneers = Pioneers()
        self._longest_round = _LONG_ROUND

    def __iter__(self) -> Iterator[Sequence[Input]]:
        span, from_hook = self.space.range, self.space.from_hook(Random(self.rng.random()))
        if span is None:
            yield from self._rounds(from_hook, self._limit)
            return
        listing = span.smallest_first()
        if not self.in_order:
            # A small range starts mixed too, so that a slow answer sees more than its low end.
            until = min(span.size // 4, DEFAULT_INPUTS) if self.is_small else self._limit
            yield from self._rounds(self._mixture(span, listing, from_hook), until)
        if self.is_small or self.in_order:
            yield from self._rest_of_range(listing)
            yield from self._rounds(from_hook, self._limit)

    def _mixture(
        self, span: Inputs, listing: Iterator[Input], from_hook: Iterator[Input]
    ) -> Iterator[Input]:
        random = span.samples(self.rng)
        small, edits = chain(listing, random), self._edits(span, random)
        special = holding(self.constants, span, self.space.examples[:2] if self.constants else [])
        ends = chain(_in_turns(span.ends(self.rng), special), random)
        made = from_hook if self.space.problem.hooks.generate else random
        # A slow answer sees only the first few hundred, so those lean on edits, which find most.
        early = islice(cycle([small, edits, ends, edits, made, edits]), _EARLY)
        turns = chain(early, cycle([small, ends, edits, small, made, edits, small, made, edits]))
        return chain(islice(listing, _SMALLEST_AT_FIRST), map(next, turns))

    def _edits(self, span: Inputs, fallback: Iterator[Input]) -> Iterator[Input]:
        """Neighbours of written cases, and of inputs with rare results or new branches."""
        rng, written = self.rng, self.space.written_inputs
        while True:
            yield from filter(span.__contains__, self.pioneers.leaps())
            parents = self._rarities.choose(rng, 16) + rng.choices(written, k=4 if written else 0)
            parents += self.pioneers.choose(rng)
            if not parents:
                yield next(fallback)
            rng.shuffle(parents)
            for parent, other in zip(parents, reversed(parents), strict=True):
                wants_constant = self.constants and rng.random() < 0.2
                child = (
                    with_constants(span, parent, self.constants, rng) if wants_constant else None
                )
                child = child or span.edited(parent, other, rng)
                yield span.edited(child, other, rng) if rng.random() < 0.25 else child

    def _rounds(self, source: Iterator[Input], until: int) -> Iterator[Sequence[Input]]:
        """Rounds of new, valid inputs, until there are `until` or the source has few to give."""
        until = min(until, self._limit)
        draws = 0
        while self.count < until and draws < _DRAWS_FOR_EACH * max(self.count, 2500):
            # Short rounds at first, since each one's results guide the edits of the next.
            most = min(48 + draws // 4, _ROUND + self.count // 25, _LONG_ROUND)
            unseen, taken = self._unseen(source, most)
            if not taken:
                return
            draws += taken
            inputs = self._given_out(unseen)
            if self.is_small and self.space.problem.hooks.generate:
                self._out_of_range += sum(not self.space.in_range(input) for input in inputs)
            yield inputs

    def _unseen(self, source: Iterator[Input], most: int) -> tuple[list[Input], int]:
        """New inputs from up to `most` draws, and how many draws were made."""
        unseen, seen, room, taken = [], self._seen, _ROUND_BYTES, 0
        remember = len(seen) < _REMEMBERED
        for input in islice(source, most):
            taken += 1
            if (key := hash(data := identity(input))) not in seen:
                unseen.append(input)
                if remember:
                    seen.add(key)
                if (room := room - len(data)) < 0:
                    break
        return unseen, taken

    def _rest_of_range(self, listing: Iterator[Input]) -> Iterator[Sequence[Input]]:
        """What the mixture left of the range. Only the end of this shows that all was given."""
        length = _ROUND
        while not self._is_cut and (drawn := list(islice(listing, length))):
            length = min(4 * length, self._longest_round)
            if self._seen:
                drawn = [input for input in drawn if hash(identity(input)) not in self._seen]
            if self.is_small and self.space.problem.hooks.generate:  # which may make them again
                self._seen.update(hash(identity(input)) for input in drawn)
            yield self._given_out(drawn)
        if not self._is_cut:
            self.end_of_range, self.valid_in_range = self.count, self.count - self._out_of_range

    def _given_out(self, drawn: Sequence[Input]) -> Sequence[Input]:
        """Those of the candidates that are valid and within the limit."""
        valid = self.space.valid(drawn)
        inputs = valid[: self._limit - self.count]
        self._is_cut |= len(inputs) < len(valid)
        self.drawn += len(drawn)
        self.count += len(inputs)
        return inputs

    def fit_rounds_to(self, seconds_an_input: float) -> None:
        """A core falls idle at the end of each round, but only then is progress shown."""
        affordable = _SECONDS_A_ROUND / max(seconds_an_input, _SECONDS_A_ROUND / _LONGEST_ROUND)
        self._longest_round = max(int(affordable), _LONG_ROUND)

    @property
    def learns(self) -> bool:
        """Whether `learn` is of any use."""
        return bool(self.space.range) and not self.in_order and self.end_of_range is None

    def learn(self, inputs: Sequence[Input], kinds: Sequence[Hashable]) -> None:
        """Note the kind of each input's result."""
        if self.space.problem.hooks.generate or not self.count:  # only then can one be out of range
            places = [place for place, input in enumerate(inputs) if self.space.in_range(input)]
            inputs, kinds = [inputs[n] for n in places], [kinds[n] for n in places]
        self._rarities.add(inputs, kinds)

    @property
    def wants_pioneers(self) -> bool:
        """Not for a range that will be run whole, nor before most wrong answers have failed."""
        return self.learns and not self.is_small and self.count > _PLAIN_START

    @property
    def warning(self) -> str | None:
        """A message, if `valid` left too little to be worth much."""
        starved = self.end_of_range is None and self.count * _DRAWS_FOR_EACH < self.drawn
        if self.count >= self._limit or not (starved or (self.drawn and not self.count)):
            return None
        return (
            f"{self.space.problem.hooks_file}: valid accepted only {self.count:,} of "
            f"{self.drawn:,} inputs; narrow the range, or make valid inputs in a hook generate"
        )


def _in_turns(*sources: Iterator[Input]) -> Iterator[Input]:
    return filter(None, chain.from_iterable(zip_longest(*sources)))
