"""The hook `generate`: the inputs that it makes, with their results where it knows them.

Only the hook knows which inputs are valid. So an input is shrunk by calling the hook again, with
fewer and lower random choices.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from random import Random
from threading import Lock
from typing import Any

from golfcheck.core.cases import Form
from golfcheck.core.errors import GolfcheckError, plural, unknown
from golfcheck.core.outcomes import UNSTATED, Outcome, Printed
from golfcheck.core.values import PLAIN_DATA, Input, all_scalars, identity, is_input
from golfcheck.problem.problem import Problem
from golfcheck.rules.ranges.sampling import halves

Choices = list[int]

_KEYS = ("args", "stdin", "argv", "expect", "stdout")
_RESULTS_KEPT = 10_000  # more than a round has, since each is looked up straight after its round
_SEEDS_KEPT = 200_000  # bounds the memory; a later input is shrunk only by a smaller fresh one
_SEED_BITS = 60
_ONE_AT_A_TIME = Lock()  # failures are shrunk in threads, and a hook may keep `rng` in a global

_FLOATS = 2**53  # `random()` is one of so many
_LIKELY_A_FLOAT = 2**40  # a choice that is no lower
_SPARE_CHOICES = 200  # beyond those that are replayed, which are all 0
_RUNS = (8, 4, 3, 2, 1)  # how many choices in a row are dropped, as those of one item of a list


class Generator:
    """Each call of the hook gets a seed of its own, so that it can be made again and shrunk."""

    def __init__(self, problem: Problem, hook: Callable[[Random], Any]) -> None:
        self.problem = problem
        self._hook = hook
        self._results: OrderedDict[int, Outcome] = OrderedDict()
        self._seeds: dict[int, int] = {}

    def inputs(self, seeds: Random) -> Iterator[Input]:
        """Without end."""
        rng = Random(0)
        while True:
            seed = seeds.getrandbits(_SEED_BITS)
            rng.seed(seed)
            input = self._made(rng)
            if len(self._seeds) < _SEEDS_KEPT:
                self._seeds[hash(identity(input))] = seed
            yield input

    def knows_results(self) -> bool:
        return self.result_of(self._made(Random(0))) is not UNSTATED

    def result_of(self, input: Input) -> Outcome:
        """For an input that it has lately made."""
        if not self._results:
            return UNSTATED
        return self._results.get(hash(identity(input)), UNSTATED)

    def choices_behind(self, input: Input) -> Choices | None:
        """The random choices from which it made an input, if it did."""
        seed = self._seeds.get(hash(identity(input)))
        if seed is None:
            return None
        replayed = self.replayed([], Random(seed))
        if replayed is None:
            return None
        again, choices = replayed
        if identity(again) != identity(input):  # the hook has another source of chance
            return None
        return choices

    def replayed(
        self, choices: Choices, then: Random | None = None
    ) -> tuple[Input, Choices] | None:
        """The input that these choices make, and the choices as it took them."""
        rng = _Replay(choices, then)
        with suppress(_Overrun, GolfcheckError):  # it need not cope with unlikely choices
            return self._made(rng), rng.taken
        return None

    def _made(self, rng: Random) -> Input:
        with _ONE_AT_A_TIME:
            made = self._hook(rng)
        result = UNSTATED
        if type(made) is dict:
            case = made
            made = self._input_in(case)
            result = self._result_in(case)
        self._check(made)
        input: Input = made
        if not all_scalars(input):
            input = deepcopy(input)  # the hook may go on to change its own
        if result is not UNSTATED:
            self._keep(input, result)
        return input

    def _keep(self, input: Input, result: Outcome) -> None:
        key = hash(identity(input))
        self._results[key] = result
        self._results.move_to_end(key)
        if len(self._results) > _RESULTS_KEPT:
            self._results.popitem(last=False)

    def _input_in(self, case: dict[Any, Any]) -> Input:
        for key in case:
            if key not in _KEYS:
                raise self._error(f"returned an {unknown('key', str(key), _KEYS)}")
        if isinstance(case.get("args"), list | tuple):
            return tuple(case["args"])
        streams = self.problem.form.streams
        if not streams:
            raise self._error('must return a dict with "args", a list of arguments')
        if not all(name in case for name in streams):
            wanted = " and ".join(f'"{name}"' for name in streams)
            raise self._error(f"must return a dict with {wanted}")
        return tuple(case[name] for name in streams)

    def _result_in(self, case: dict[Any, Any]) -> Outcome:
        if "stdout" in case:
            if "expect" in case or type(case["stdout"]) is not str:
                raise self._error('must return either "expect", or text as "stdout"')
            return Printed(case["stdout"])
        if "expect" in case and not is_input(case["expect"]):
            raise self._error(f'must return as "expect" {PLAIN_DATA}')
        return deepcopy(case.get("expect", UNSTATED))

    def _check(self, made: Any) -> None:
        """Refuse what is no input of this problem."""
        if type(made) is not tuple:
            raise self._error(
                'must return a tuple of arguments, such as (x,), or a dict with "args" and '
                f'"expect", and not {type(made).__name__}'
            )
        wanted = len(self.problem.parameter_names)
        if wanted and len(made) != wanted:
            arguments = plural(len(made), "argument")
            raise self._error(f"returned {arguments}, but the problem has {wanted}")
        if not all_scalars(made) and not is_input(made):
            raise self._error(f"must return {PLAIN_DATA}")
        if self.problem.form is Form.ARGS:
            return
        streams = self.problem.form.keyed(made)
        stdin = streams.get("stdin", "")
        argv = streams.get("argv", [])
        if type(argv) is not list or any(type(text) is not str for text in [stdin, *argv]):
            raise self._error("must return text for stdin, and a list of text for argv")

    def _error(self, complaint: str) -> GolfcheckError:
        return GolfcheckError(f"the hook generate {complaint}", self.problem.hooks.file)


def hook_gives_results(problem: Problem, warnings: list[str]) -> bool:
    """Where there are written cases to judge on, a hook that fails only adds a warning."""
    if not problem.hooks.generate:
        return False
    try:
        return Generator(problem, problem.hooks.generate).knows_results()
    except GolfcheckError as error:
        if not problem.cases:
            raise
        warnings.append(str(error))
        return False


# The random choices.


class _Overrun(BaseException):
    """The generator goes on choosing, perhaps for a value that 0 will never be."""


class _Replay(Random):
    """Makes the given choices, and then those of another `Random`, or else zeros.

    Every method of `Random` comes down to the three here.
    """

    def __new__(cls, *_: object) -> "_Replay":
        return super().__new__(cls)

    def __init__(self, choices: Choices, then: Random | None) -> None:
        super().__init__(0)
        self._choices = choices
        self._then = then
        self.taken: Choices = []

    def _choose(self, limit: int, fresh: Callable[[Random], int]) -> int:
        place = len(self.taken)
        if place < len(self._choices):
            choice = min(self._choices[place], limit - 1)
        elif self._then:
            choice = fresh(self._then)
        elif place < len(self._choices) + _SPARE_CHOICES:
            choice = 0
        else:
            raise _Overrun
        self.taken.append(choice)
        return choice

    def random(self) -> float:
        return self._choose(_FLOATS, lambda rng: int(rng.random() * _FLOATS)) / _FLOATS

    def getrandbits(self, k: int) -> int:
        return self._choose(1 << k, lambda rng: rng.getrandbits(k))

    def _randbelow(self, n: int) -> int:
        return self._choose(n, lambda rng: rng.randrange(n))


def simpler_choices(choices: Choices, at: int) -> Iterator[Choices]:
    """The choices with the one at a place changed, or with a run from there dropped."""
    choice = choices[at]
    if choice >= _LIKELY_A_FLOAT:  # which is mostly held against a probability
        values = [0, _FLOATS - 1, choice // 2]
    else:
        values = [choice - step for step in halves(choice)]
    for value in values:
        if value != choice:
            yield _with_choice(choices, at, value)
    for length in _RUNS:
        shorter = choices[:at] + choices[at + length :]
        yield shorter
        # The run may be an item of a list, whose length was chosen first of all or just before.
        for place in {0, at - 1}:
            if 0 <= place < at and 0 < choices[place] < _LIKELY_A_FLOAT:
                yield _with_choice(shorter, place, shorter[place] - 1)


def _with_choice(choices: Choices, place: int, value: int) -> Choices:
    return [*choices[:place], value, *choices[place + 1 :]]
