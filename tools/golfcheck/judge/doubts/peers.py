"""With no reference, the answers that pass are compared with each other."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import chain

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED, Outcome, ran_out_of
from golfcheck.core.values import Input
from golfcheck.inputs.search import Search
from golfcheck.inputs.space import Space
from golfcheck.judge.batch import Batch
from golfcheck.judge.checker import Checker
from golfcheck.judge.references import as_results, timed, written_result
from golfcheck.judge.tally import Tally
from golfcheck.run.hosts import UNSPELLABLE
from golfcheck.run.pace import Pace
from golfcheck.run.threads import each

Votes = Mapping[Checker, Outcome]
"""What each answer gave for one input."""


def _is_a_vote(got: Outcome) -> bool:
    return not (ran_out_of(got) or got is UNSPELLABLE)


class Peers:
    """An answer is the odd one out where at least half of the votes are for another result.

    So of two answers that differ, each is. Where most raise, the input is taken to be invalid.
    """

    def __init__(self, space: Space, tallies: Sequence[Tally], width: int) -> None:
        self.space, self.tallies, self._width = space, tallies, width
        self.pace = Pace()  # of making inputs, and of asking everyone in vain
        self._like = written_result(space.problem)

    @property
    def checkers(self) -> list[Checker]:
        return [tally.checker for tally in self.tallies if tally.checker and not tally.error]

    def compare(self, search: Search, first: list[Input], has_time: Callable[[], bool]) -> None:
        """Run `first` and then the search, until each tally has failed or has used up its time."""
        for inputs in chain([first], timed(search, self.pace)):
            # One that has failed still votes, or the next in line would seem to be the odd one.
            voters = [tally for tally in self.tallies if not tally.error and tally.has_time]
            if len(voters) < 2 or not (has_time() and any(t.is_passing for t in voters)):
                return
            agreed: list[Input] = []
            expected: list[Outcome] = []
            for input, votes in zip(inputs, self._votes(voters, inputs, in_time=True), strict=True):
                for result, supporters in (results := list(self._results(input, votes))):
                    agreed.append(input)
                    expected.append(result)
                    for tally in voters if len(supporters) < len(votes) else ():
                        is_odd = tally.checker in votes and tally.checker not in supporters
                        if is_odd and tally.is_passing and has_time():
                            self._ask_everyone(tally, input)
                for tally in voters if results and inputs is not first else ():
                    tally.count_generated(tally.is_passing and tally.checker in votes)
            if search.learns and inputs is not first:
                search.learn(agreed, self.space.problem.compare.kinds(expected))

    def _ask_everyone(self, tally: Tally, input: Input) -> None:
        """Those that are out of time have a say too, before an answer is doubted."""
        assert tally.checker
        began = sum(checker.runner.pace.seconds for checker in self.checkers)
        tally.try_out_of_turn(self.solved([input], tally.checker)[0])
        if tally.is_passing:
            self.pace.add_overhead(sum(c.runner.pace.seconds for c in self.checkers) - began)

    def solved(self, inputs: Sequence[Input], judged: Checker) -> tuple[Batch, list[int]]:
        """Those of the inputs on which an answer is the odd one out, with the others' result."""
        against = {
            place: result
            for place, votes in enumerate(self._votes(self.tallies, inputs))
            for result, supporters in self._results(inputs[place], votes)
            if judged in votes and judged not in supporters
        }
        odd = [inputs[place] for place in against]
        return Batch(self.space.problem.form, odd, list(against.values())), list(against)

    def note_on(self, case: Case) -> str:
        """Whose result a case has."""
        [votes] = self._votes(self.tallies, [case.input])
        files = [c.solution.file for c, got in votes.items() if c.accepts(case, got)]
        named = ", ".join(files[:3]) + (f" and {len(files) - 3} more" if files[3:] else "")
        tie = (
            "; as many give another, so either may be wrong" if 2 * len(files) == len(votes) else ""
        )
        return f"there is no reference, so the expected result is that of {named}{tie}"

    def _votes(
        self, voters: Sequence[Tally], inputs: Sequence[Input], *, in_time: bool = False
    ) -> list[Votes]:
        """With `in_time`, an answer stops when its search is out of time."""
        votes: list[dict[Checker, Outcome]] = [{} for _ in inputs]
        columns = each(partial(self._outcomes, inputs, in_time), voters, self._width)
        for tally, outcomes in zip(voters, columns, strict=True):
            for place, got in outcomes.items():
                assert tally.checker
                votes[place][tally.checker] = got
        return list(votes)

    def _outcomes(self, inputs: Sequence[Input], in_time: bool, tally: Tally) -> dict[int, Outcome]:
        """By position. A timeout ends them, since more such waits are not worth a vote."""
        outcomes: dict[int, Outcome] = {}
        checker, done = tally.checker, 0
        if not checker or tally.error:
            return outcomes
        stream = checker.runner.stream(inputs, self.space.problem.form, checker.short_time)
        with tally.unless_it_cannot_be_judged(), closing(stream):
            for some in stream:
                outcomes |= {n: got for n, got in enumerate(some, done) if _is_a_vote(got)}
                done += len(some)
                if ran_out_of(some[-1]) == "time" or (in_time and not tally.has_time):
                    break
        return outcomes

    def _results(self, input: Input, votes: Votes) -> Iterator[tuple[Outcome, set[Checker]]]:
        """Each result that has at least half of two or more votes, with those who gave it."""
        counted: set[Checker] = set()
        for checker, got in votes.items():
            if len(votes) < 2 or 2 * len(counted) > len(votes):
                return
            if checker in counted or not checker.comparison.accepts(input, UNSTATED, got):
                continue
            [result] = as_results(checker, self._like, [got])
            case = Case(input, self.space.problem.form, result)
            supporters = {other for other, its in votes.items() if other.accepts(case, its)}
            counted |= supporters
            if 2 * len(supporters) >= len(votes):
                yield result, supporters
