"""The hook `generate`: the inputs that it makes, with their results where it knows them."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from random import Random
from threading import Lock
from typing import Any

from golfcheck.core.cases import Form
from golfcheck.core.errors import GolfcheckError, unknown
from golfcheck.core.outcomes import UNSTATED, Outcome, Printed
from golfcheck.core.values import PLAIN_DATA, Input, all_scalars, identity, is_input
from golfcheck.inputs.choices import Choices, Overrun, Replay
from golfcheck.problem.problem import Problem

_KEYS = ("args", "stdin", "argv", "expect", "stdout")
_RESULTS_KEPT = 10_000  # more than a round has, since each is looked up straight after its round
_SEEDS_KEPT = 200_000
_ONE_AT_A_TIME = Lock()  # failures are shrunk in threads, and a hook may keep `rng` in a global


class Generator:
    """Each call of the hook gets a seed of its own, so that it can be made again and shrunk."""

    def __init__(self, problem: Problem, hook: Callable[[Random], Any]) -> None:
        self.problem, self._hook = problem, hook
        self._results: OrderedDict[int, Outcome] = OrderedDict()
        self._seeds: dict[int, int] = {}

    def inputs(self, seeds: Random) -> Iterator[Input]:
        """Without end."""
        rng = Random(0)
        while True:
            rng.seed(seed := seeds.getrandbits(60))
            input = self._made(rng)
            if len(self._seeds) < _SEEDS_KEPT:
                self._seeds[hash(identity(input))] = seed
            yield input

    def knows_results(self) -> bool:
        return self.result_of(self._made(Random(0))) is not UNSTATED

    def result_of(self, input: Input) -> Outcome:
        """For an input that it has lately made."""
        return self._results.get(hash(identity(input)), UNSTATED) if self._results else UNSTATED

    def choices_behind(self, input: Input) -> Choices | None:
        """The random choices from which it made an input, if it did."""
        seed = self._seeds.get(hash(identity(input)))
        replayed = None if seed is None else self.replayed([], Random(seed))
        return replayed[1] if replayed and identity(replayed[0]) == identity(input) else None

    def replayed(
        self, choices: Choices, then: Random | None = None
    ) -> tuple[Input, Choices] | None:
        """The input that these choices make, and the choices as it took them."""
        rng = Replay(choices, then)
        with suppress(Overrun, GolfcheckError):  # it need not cope with choices that are not random
            return self._made(rng), rng.taken
        return None

    def _made(self, rng: Random) -> Input:
        with _ONE_AT_A_TIME:
            given = self._hook(rng)
        made = self._input_in(given) if type(given) is dict else given
        result = self._result_in(given) if type(given) is dict else UNSTATED
        if complaint := self._complaint(made):
            raise self._error(complaint)
        input: Input = made if all_scalars(made) else deepcopy(made)
        if result is not UNSTATED:
            self._results[key := hash(identity(input))] = result
            self._results.move_to_end(key)
            if len(self._results) > _RESULTS_KEPT:
                self._results.popitem(last=False)
        return input

    def _input_in(self, case: dict[Any, Any]) -> Input:
        for key in case.keys() - _KEYS:
            raise self._error(f"returned an {unknown('key', str(key), _KEYS)}")
        if isinstance(case.get("args"), list | tuple):
            return tuple(case["args"])
        streams = self.problem.form.streams
        if streams and case.keys() >= set(streams):
            return tuple(case[name] for name in streams)
        wanted = " and ".join(f'"{name}"' for name in streams) or '"args", a list of arguments'
        raise self._error(f"must return a dict with {wanted}")

    def _result_in(self, case: dict[Any, Any]) -> Outcome:
        if "stdout" in case:
            if "expect" in case or type(case["stdout"]) is not str:
                raise self._error('must return either "expect", or text as "stdout"')
            return Printed(case["stdout"])
        if "expect" in case and not is_input(case["expect"]):
            raise self._error(f'must return as "expect" {PLAIN_DATA}')
        return deepcopy(case.get("expect", UNSTATED))

    def _complaint(self, made: Any) -> str | None:
        if type(made) is not tuple:
            return (
                'must return a tuple of arguments, such as (x,), or a dict with "args" and '
                f'"expect", and not {type(made).__name__}'
            )
        form = self.problem.form
        wanted = len(self.problem.parameters or form.streams)
        if wanted and len(made) != wanted:
            return f"returned {len(made)} argument(s), but the problem has {wanted}"
        if not all_scalars(made) and not is_input(made):
            return f"must return {PLAIN_DATA}"
        given = {} if form is Form.ARGS else form.keyed(made)
        argv = given.get("argv", [])
        if type(argv) is not list or {type(given.get("stdin", "")), *map(type, argv)} != {str}:
            return "must return text for stdin, and a list of text for argv"
        return None

    def _error(self, complaint: str) -> GolfcheckError:
        return GolfcheckError(f"the hook generate {complaint}", self.problem.hooks_file)


def hook_gives_results(problem: Problem, warnings: list[str]) -> bool:
    """Where there are written cases to judge on, a hook that fails only adds a warning."""
    hook = problem.hooks.generate
    try:
        return bool(hook and Generator(problem, hook).knows_results())
    except GolfcheckError as error:
        if not problem.cases:
            raise
        warnings.append(str(error))
        return False
