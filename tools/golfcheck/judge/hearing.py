"""A job under way, which is all that a trial is given."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Self

from golfcheck.judge.contestant import Contestant, attempt
from golfcheck.judge.evidence import Evidence
from golfcheck.judge.job import Beyond, Job
from golfcheck.judge.truths.references import References
from golfcheck.judge.truths.truth import Truth
from golfcheck.problem.solution import Solution
from golfcheck.run.runtime import Runtime

Findings = Mapping[Contestant, Evidence]
Trial = Callable[["Hearing"], Findings]


class Hearing:
    """Entering it starts the job's solutions, and leaving it ends their processes."""

    def __init__(self, runtime: Runtime, job: Job) -> None:
        self.runtime = runtime
        self.job = job
        self.problem = job.problem
        self.warnings = job.warnings
        self._started: list[Contestant] = []

    def __enter__(self) -> Self:
        job = self.job
        everyone = self.runtime.each(self.start, [*job.references, *job.answers])
        self.references = References(job.space, everyone[: len(job.references)], job.cases)
        self.answers = everyone[len(job.references) :]
        return self

    def __exit__(self, *_: object) -> None:
        for contestant in self._started:
            contestant.close()

    def start(self, solution: Solution) -> Contestant:
        contestant = Contestant(self.runtime, self.problem, solution)
        self._started.append(contestant)
        return contestant

    def substitute(self, answer: Contestant, other: Contestant) -> None:
        """The same file, started in another way, takes the answer's place in the later trials."""
        self.answers[self.answers.index(answer)] = other

    def give_up_the_truth(self, warning: str) -> None:
        """No later trial gets results for new inputs."""
        self.warnings.append(warning)
        self.truth = None

    @property
    def everyone(self) -> list[Contestant]:
        return [*self.references.members, *self.answers]

    def hold(self, trial: Trial) -> None:
        for contestant, evidence in trial(self).items():
            contestant.record(evidence)

    def each(
        self, examine: Callable[["Hearing", Contestant], Evidence], who: Sequence[Contestant]
    ) -> Findings:
        """For a trial that takes one solution at a time."""
        tasks = [partial(examine, self, contestant) for contestant in who]
        return dict(zip(who, self.runtime.each(attempt, tasks), strict=True))

    @cached_property
    def truth(self) -> Truth | None:
        """What gives the results of generated inputs. Ask only after the written cases."""
        match self.job.beyond:
            case Beyond.REFERENCE | Beyond.HOOK:
                return self.references
            case Beyond.INFERRED:
                from golfcheck.judge.truths.inferred import on_an_inferred_range

                return on_an_inferred_range(self.references)
            case Beyond.EACH_OTHER:
                from golfcheck.judge.truths.peers import among

                return among(self.runtime, self.problem, self.answers)
        return None
