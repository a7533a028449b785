"""Which generated inputs a run tries, and in what order.

The order depends only on the problem, the seed and the reference, never on the clock.
A run that is cut short has therefore tried a prefix of it, which `--inputs` can repeat.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, cycle, islice
from random import Random

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.core.values import Input, identity
from golfcheck.inputs.constants import Constant, holding, with_constants
from golfcheck.inputs.parents import Pioneers, Rarities
from golfcheck.inputs.space import Space
from golfcheck.rules.ranges.inputs import Inputs
from golfcheck.rules.ranges.sampling import in_turns
from golfcheck.rules.ranges.sizes import roughly

DEFAULT_INPUTS = 10_000
SMALL_RANGE = 100_000  # a range up to this size is run whole by default, if time allows
_HOPELESS = 10**9  # inputs; to run more would take hours at best

# The mixture.
_SMALLEST_AT_FIRST = 12  # of the smallest inputs, before anything else
_EARLY = 600  # inputs that lean on edits, which find most: a slow answer sees no others
_MIXED_PART = 4  # one in so many inputs of a small range comes from the mixture
_PLAIN_START = 100  # inputs before the reference's branches are traced; most wrong answers fail
_CONSTANT_BASES = 2  # inputs that each of the reference's constants is put into
_WRITTEN_PARENTS = 4  # that are edited at a time, beside those of parents.py
_WITH_A_CONSTANT = 0.2  # the share of edits that put in a constant
_EDITED_TWICE = 0.25

# Rounds of the mixture are short at first, since each one's results guide the edits of the next.
# They grow quickly with the draws until they are usual, and then slowly with the inputs.
_FIRST_ROUND = 48
_USUAL_ROUND = 400
_LONG_ROUND = 8192  # a longer one takes more memory in every process, and saves no time
_QUICK_GROWTH = 4  # draws for each further input in a round
_SLOW_GROWTH = 25
_ROUND_BYTES = 2**18  # keeps a round of large inputs quick

_LISTING_GROWTH = 4  # times; its rounds learn nothing, so they are soon long

_REMEMBERED = 150_000  # inputs, to skip repeats in bounded memory
_DRAWS_FOR_EACH = 20  # how hard to try for each valid input
_FEWEST_DRAWS = 50_000  # before giving up, since the valid inputs may not be among the first


class Search:
    """Iterating gives rounds of inputs. Tell it the reference's results after each.

    It begins with a mixture of small, extreme, random and edited inputs. Where the range is to be
    run whole, it goes on to list what the mixture left out.
    """

    def __init__(self, space: Space, settings: Settings) -> None:
        self.space = space
        self.rng = Random(settings.seed)
        self._has_generator = space.generator is not None
        self.is_small = False
        self.in_order = False  # whether it only lists the range
        self._limit = DEFAULT_INPUTS
        if space.range:
            self._plan(space.range, settings)
        if settings.inputs is not None:
            self._limit = settings.inputs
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

    def _plan(self, span: Inputs, settings: Settings) -> None:
        """Decide whether the range is to be run whole."""
        if settings.exhaustive and span.size > _HOPELESS:
            raise GolfcheckError(
                f"--exhaustive is hopeless here: the range {span.describe()} has "
                f"{roughly(span.size)} inputs, and the limit is 1e9; narrow it, or use --inputs N",
                self.space.problem.file,
            )
        self.is_small = span.size <= SMALL_RANGE
        all_are_asked_for = span.size <= (settings.inputs or 0)
        self.in_order = settings.exhaustive or (all_are_asked_for and not self.is_small)
        if self.is_small or self.in_order:
            self._limit = span.size
            if self._has_generator:
                self._limit += DEFAULT_INPUTS

    def __iter__(self) -> Iterator[Sequence[Input]]:
        span = self.space.range
        from_hook = self.space.from_hook(Random(self.rng.random()))
        if span is None:
            yield from self._rounds(from_hook, self._limit)
            return
        listing = span.smallest_first()
        if not (self.is_small or self.in_order):
            yield from self._rounds(self._mixture(span, listing, from_hook), self._limit)
            return
        if not self.in_order:
            # A small range starts mixed too, so that a slow answer sees more than its low end.
            mixed = min(span.size // _MIXED_PART, DEFAULT_INPUTS, self._limit)
            yield from self._rounds(self._mixture(span, listing, from_hook), mixed)
        yield from self._rest_of_range(listing)
        yield from self._rounds(from_hook, self._limit)

    def _mixture(
        self, span: Inputs, listing: Iterator[Input], from_hook: Iterator[Input]
    ) -> Iterator[Input]:
        """Several sources in turns. One that runs out gives way to random inputs."""
        random = span.samples(self.rng)
        small = chain(listing, random)
        edits = self._edits(span, random)
        special: Iterable[Input] = ()
        if self.constants:
            special = holding(self.constants, span, self.space.examples[:_CONSTANT_BASES])
        ends = chain(in_turns([span.ends(self.rng), special]), random)
        made = from_hook if self._has_generator else random
        early_turns = cycle([small, edits, ends, edits, made, edits])
        later_turns = cycle([small, ends, edits, small, made, edits, small, made, edits])
        turns = chain(islice(early_turns, _EARLY), later_turns)
        return chain(islice(listing, _SMALLEST_AT_FIRST), map(next, turns))

    def _edits(self, span: Inputs, fallback: Iterator[Input]) -> Iterator[Input]:
        """Neighbours of written cases, and of inputs with rare results or new branches."""
        written = self.space.written_inputs
        while True:
            yield from (leap for leap in self.pioneers.leaps if leap in span)
            parents = self._rarities.choose(self.rng)
            if written:
                parents += self.rng.choices(written, k=_WRITTEN_PARENTS)
            parents += self.pioneers.choose(self.rng)
            if not parents:
                yield next(fallback)
            self.rng.shuffle(parents)
            for parent, other in zip(parents, reversed(parents), strict=True):
                yield self._child(span, parent, other)

    def _child(self, span: Inputs, parent: Input, other: Input) -> Input:
        child = None
        if self.constants and self.rng.random() < _WITH_A_CONSTANT:
            child = with_constants(span, parent, self.constants, self.rng)
        if child is None:
            child = span.edited(parent, other, self.rng)
        if self.rng.random() < _EDITED_TWICE:
            child = span.edited(child, other, self.rng)
        return child

    def _rounds(self, source: Iterator[Input], until: int) -> Iterator[Sequence[Input]]:
        """Rounds of new, valid inputs, until there are `until` or the source has few to give."""
        draws = 0
        while self.count < until and draws < max(_DRAWS_FOR_EACH * self.count, _FEWEST_DRAWS):
            length = min(
                _FIRST_ROUND + draws // _QUICK_GROWTH,
                _USUAL_ROUND + self.count // _SLOW_GROWTH,
                _LONG_ROUND,
            )
            unseen, taken = self._unseen(source, length)
            if not taken:
                return
            draws += taken
            inputs = self._given_out(unseen)
            if self.is_small and self._has_generator:
                self._out_of_range += sum(not self.space.in_range(input) for input in inputs)
            yield inputs

    def _unseen(self, source: Iterator[Input], most: int) -> tuple[list[Input], int]:
        """New inputs from up to `most` draws, and how many draws were made."""
        remembers = len(self._seen) < _REMEMBERED
        unseen = []
        taken = 0
        size = 0
        for input in islice(source, most):
            taken += 1
            data = identity(input)
            if hash(data) in self._seen:
                continue
            unseen.append(input)
            if remembers:
                self._seen.add(hash(data))
            size += len(data)
            if size > _ROUND_BYTES:
                break
        return unseen, taken

    def _rest_of_range(self, listing: Iterator[Input]) -> Iterator[Sequence[Input]]:
        """What the mixture left of the range. Only the end of this shows that all was given."""
        length = _USUAL_ROUND
        while not self._is_cut:
            drawn = list(islice(listing, length))
            if not drawn:
                self.end_of_range = self.count
                self.valid_in_range = self.count - self._out_of_range
                return
            length = min(_LISTING_GROWTH * length, _LONG_ROUND)
            if self._seen:
                drawn = [input for input in drawn if hash(identity(input)) not in self._seen]
            if self.is_small and self._has_generator:  # which may make them again
                self._seen.update(hash(identity(input)) for input in drawn)
            yield self._given_out(drawn)

    def _given_out(self, drawn: Sequence[Input]) -> Sequence[Input]:
        """Those of the candidates that are valid and within the limit."""
        valid = self.space.valid(drawn)
        inputs = valid[: self._limit - self.count]
        if len(inputs) < len(valid):
            self._is_cut = True
        self.drawn += len(drawn)
        self.count += len(inputs)
        return inputs

    @property
    def learns(self) -> bool:
        """Whether `learn` is of any use."""
        return bool(self.space.range) and not self.in_order and self.end_of_range is None

    def learn(self, inputs: Sequence[Input], kinds: Sequence[Hashable]) -> None:
        """Note the kind of each input's result."""
        are_written = self.count == 0
        if are_written or self._has_generator:  # only then can one be out of range
            places = [place for place, input in enumerate(inputs) if self.space.in_range(input)]
            inputs = [inputs[place] for place in places]
            kinds = [kinds[place] for place in places]
        self._rarities.add(inputs, kinds)

    @property
    def wants_pioneers(self) -> bool:
        """Not for a range that will be run whole, nor before most wrong answers have failed."""
        return self.learns and not self.is_small and self.count > _PLAIN_START

    @property
    def warning(self) -> str | None:
        """A message, if `valid` left too little to be worth much."""
        has_enough = self.count >= self._limit
        has_all = self.end_of_range is not None and self.count > 0
        few_are_valid = self.count * _DRAWS_FOR_EACH < self.drawn
        if has_enough or has_all or not few_are_valid:
            return None
        return (
            f"{self.space.problem.hooks.file}: valid accepted only {self.count:,} of "
            f"{self.drawn:,} inputs; narrow the range, or make valid inputs in a hook generate"
        )
