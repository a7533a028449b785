"""With no reference, the answers are compared. Where they differ, nobody is known to be right."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED, Outcome, ran_out_of
from golfcheck.core.values import Input, exported
from golfcheck.inputs.shrinking import shrink
from golfcheck.judge.batch import Batch
from golfcheck.judge.checker import Checker
from golfcheck.judge.contestant import attempt
from golfcheck.judge.evidence import Coverage, Evidence
from golfcheck.judge.hearing import Findings, Hearing
from golfcheck.judge.results import Dispute, Failure
from golfcheck.judge.sitting import Sitting, passing
from golfcheck.judge.smallest import seconds_of
from golfcheck.judge.trials.own_inputs import inputs_for
from golfcheck.judge.trials.search import nothing_inferred, search_in, sitting_for, time_left
from golfcheck.judge.truths.peers import Outputs, Peers, by_input, outcomes_of, rivals
from golfcheck.judge.truths.truth import timed
from golfcheck.run.hosts import UNSPELLABLE
from golfcheck.run.pace import Pace


def compare_answers(hearing: Hearing) -> Findings:
    job = hearing.job
    if len(rivals(hearing.answers)) < 2:
        return {}
    peers = hearing.truth
    if not isinstance(peers, Peers):
        return nothing_inferred(job.problem)
    search = search_in(job, peers)
    sittings = [sitting_for(job, peers, search, member) for member in peers.members]
    pace = Pace()  # of making inputs
    has_time = time_left(job, peers, pace)
    own = _from_their_constants(hearing, peers)
    for inputs in chain([own], timed(search, pace)):
        active = [sitting for sitting in sittings if sitting.wants_more]
        if len(active) < 2 or not has_time():
            break
        compared = _Round(peers, active, inputs)
        if compared.disputed is not None:
            return _disputed(hearing, peers, sittings, compared.disputed)
        if inputs is own:  # which the claim does not count
            for sitting in active:
                sitting.add(Evidence(ran_out=compared.where_it_ran_out(sitting)))
            continue
        for sitting in active:
            compared.score(sitting)
        if search.learns:
            agreed = compared.batch_of(list(compared.results))
            search.learn(agreed.inputs, job.problem.compare.kinds(agreed.expected))
    coverage = Coverage(inferred=peers.inferred, peers=len(sittings) - 1)
    for sitting in sittings:
        if sitting.evidence.inputs:
            sitting.add(Evidence(coverage=coverage))
    return {sitting.contestant: sitting.evidence for sitting in sittings}


def _from_their_constants(hearing: Hearing, peers: Peers) -> list[Input]:
    """Every answer runs on those of each."""
    seconds_each = len(peers.members) * sum(one.runner.pace.usual for one in peers.checkers)
    inputs: list[Input] = []
    for member in peers.members:
        inputs += inputs_for(member.solution, peers.space, hearing.job.settings, seconds_each)
    return inputs


class _Round:
    """Some inputs, which the answers have run: the results that they agree on, up to a dispute."""

    def __init__(self, peers: Peers, sittings: Sequence[Sitting], inputs: Sequence[Input]) -> None:
        self.peers = peers
        self.inputs = inputs
        self.sittings = {sitting.checker: sitting for sitting in sittings}
        self.outcomes: dict[Checker, list[Outcome]] = {checker: [] for checker in self.sittings}
        peers.runtime.each(lambda one: one.add(attempt(partial(self._run, one))), sittings)
        self.outputs = by_input(len(inputs), self.outcomes)
        self.results: dict[int, Outcome] = {}  # by position
        self.disputed = self._first_dispute()

    def _run(self, sitting: Sitting) -> None:
        checker = sitting.checker
        self.outcomes[checker] = outcomes_of(self.inputs, checker, lambda: sitting.has_time)

    def _first_dispute(self) -> Input | None:
        for place, (input, outputs) in enumerate(zip(self.inputs, self.outputs, strict=True)):
            result = self.peers.result_among(input, outputs)
            if result is UNSTATED:
                continue
            if self.peers.all_give(input, result, outputs):
                self.results[place] = result
            elif self.peers.differ(input, self._without_the_flaky(input, outputs)):
                return input
        return None

    def _without_the_flaky(self, input: Input, outputs: Outputs) -> Outputs:
        """An answer that differs from itself fails, and must not hold up the others."""
        for checker, got in outputs:
            sitting = self.sittings[checker]
            if not sitting.evidence.is_passing:
                continue
            case = Case(input, checker.problem.form)
            again = checker.alone(case)
            both = [(checker, again), (checker, got)]
            if not ran_out_of(again) and self.peers.differ(input, both):
                sitting.add(Evidence(failure=Failure(case, got, also=again)))
        return [pair for pair in outputs if self.sittings[pair[0]].evidence.is_passing]

    def batch_of(self, places: Sequence[int]) -> Batch:
        inputs = [self.inputs[place] for place in places]
        results = [self.results[place] for place in places]
        return Batch(self.peers.space.problem.form, inputs, results)

    def where_it_ran_out(self, sitting: Sitting) -> tuple[Failure, ...]:
        return tuple(
            Failure(self.batch_of([place]).case(0), got)
            for place, got in enumerate(self.outcomes[sitting.checker])
            if place in self.results and ran_out_of(got)
        )

    def score(self, sitting: Sitting) -> None:
        """An input counts for an answer if another gave the same for it."""
        shared = []
        for place, got in enumerate(self.outcomes[sitting.checker]):
            if place not in self.results or got is UNSPELLABLE:
                continue
            if ran_out_of(got):
                sitting.leave_out(self.batch_of([place]).case(0), got)
            elif len(self.outputs[place]) > 1:
                shared.append(place)
        sitting.add(passing(sitting.checker, self.batch_of(shared), len(sitting.evidence.passed)))


def _disputed(
    hearing: Hearing, peers: Peers, sittings: Sequence[Sitting], input: Input
) -> Findings:
    """Each keeps the verdict of its written cases."""
    problem = hearing.problem
    checkers = [sitting.checker for sitting in sittings if sitting.evidence.is_passing]

    def first_disputed(inputs: Sequence[Input]) -> int | None:
        for place, outputs in enumerate(peers.outputs(checkers, inputs)):
            if peers.differ(inputs[place], outputs):
                return place
        return None

    input = shrink(peers.space, input, first_disputed, seconds_of(hearing.job.clock, checkers))
    case = Case(input, problem.form)
    outputs = [(one.solution.file, exported(one.alone(case, briefly=True))) for one in checkers]
    texts = tuple(map(problem.takes_text, range(len(input))))
    dispute = Dispute(case, tuple(outputs), texts, peers.inferred)
    return {
        sitting.contestant: Evidence(
            dispute=dispute, failure=sitting.evidence.failure, error=sitting.evidence.error
        )
        for sitting in sittings
    }
