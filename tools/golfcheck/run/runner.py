"""Turning inputs into one solution's outcomes."""

import re
import threading
import weakref
from codecs import BOM_UTF8
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

from golfcheck.core.cases import Form
from golfcheck.core.errors import CannotJudge
from golfcheck.core.files import KIB, MAX_OUTPUT, MAX_SOURCE, MIB
from golfcheck.core.outcomes import (
    Outcome,
    Printed,
    Raised,
    Stopped,
    Verdict,
    encode,
    ran_out_of,
)
from golfcheck.core.values import Input, Regular, part_of
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.rules.forms.convention import Convention
from golfcheck.rules.forms.option import Way
from golfcheck.rules.forms.options import Options
from golfcheck.run.build import Build, Start
from golfcheck.run.drivers import driver_of
from golfcheck.run.endless import EndlessHosts, until_printed
from golfcheck.run.host import Brief, Died, Host
from golfcheck.run.hosts import BusyHosts, Hosts, TimeLimit, in_order
from golfcheck.run.loading import Loaded
from golfcheck.run.machine import ulimit_below, was_killed
from golfcheck.run.pace import Pace
from golfcheck.run.runtime import Runtime
from golfcheck.run.tool_check import check_interpreter, check_tool
from golfcheck.run.toolchains import Missing
from golfcheck.run.worker.channel import MAY_VARY, SLICE, USES_ADDRESSES, USES_CHANCE

_TRIES_WHEN_KILLED = 3
_FEW_CASES = 10
_NO_VALUES = frozenset({Printed, Raised, Stopped})
# In languages other than Python: as part of a name, as a whole name, and the process's id or start.
_WORDS_OF_CHANCE = (
    rb"(?i)rand|shuffle|sample|runif|rnorm|clock|uuid|crypto|getpid|object_id|gettime|[or]time"
    rb"|\b(time|date|now|performance|pick|roll|pid)\b|\$\$(?!\w)|\$\^T"
)
_MOST_KILLS = 8  # from outside, after which the machine is taken to be in the way


def _places_that_ended_badly(outcomes: list[Outcome]) -> list[int]:
    if type(outcomes) is Regular or _NO_VALUES.isdisjoint(map(type, outcomes)):  # as most are
        return []
    return [place for place, outcome in enumerate(outcomes) if _ended_badly(outcome)]


def _ended_badly(outcome: Outcome) -> bool:
    if type(outcome) is Printed:
        return bool(outcome.status)
    return type(outcome) in _NO_VALUES


class Unrunnable(Exception):
    """The solution fails whatever the input, or its language cannot be run here."""

    def __init__(self, outcome: Stopped) -> None:
        self.outcome = outcome


class Runner:
    """A solution that is ready to run. Making one raises Unrunnable if it cannot be.

    Any method may raise CannotJudge. `load_time` replaces the problem's time limit for loading.
    """

    def __init__(
        self, runtime: Runtime, problem: Problem, solution: Solution, load_time: float | None = None
    ) -> None:
        self.runtime = runtime
        self.problem = problem
        self.solution = solution
        if solution.fault:
            raise CannotJudge(solution.fault)
        self.convention = self._convention(solution.options)
        self.kind = self._declared_kind()
        self.loaded = Loaded()
        self.is_cold = runtime.settings.cold
        self.differs_when_forked = False
        self.kills = 0  # of its processes, from outside
        self.pace = Pace()
        self._load_time = load_time or problem.limits.time
        self._turns = threading.Semaphore(runtime.width)  # bounds its hosts
        self._hosts = self._new_hosts(Start())
        self._hosts_of_variants: dict[str, list[Host]] = {}  # idle ones, by their orders
        if len(solution.source) > MAX_SOURCE:
            raise Unrunnable(Stopped(Verdict.ERROR, "the file is over the limit of 1 MiB"))
        if not solution.source.removeprefix(BOM_UTF8):
            raise Unrunnable(Stopped(Verdict.ERROR, "the file is empty"))
        try:
            source = solution.language.decoded(solution.source)
            as_it_runs = replace(solution, source=source).as_it_runs
            self.build = Build(runtime, problem, as_it_runs, self.kind)
            with ExitStack() as on_failure, runtime.cores:
                on_failure.callback(self.close)
                check_interpreter(self.build)
                self._compile()
                self._find_kind()
                on_failure.pop_all()
        except Missing as missing:
            raise Unrunnable(Stopped(Verdict.UNVERIFIED, str(missing))) from None

    def _convention(self, options: Options, *ways: Way) -> Convention:
        solution = self.solution
        return Convention(options, self.problem.signature, solution.language, solution.file, *ways)

    def _declared_kind(self) -> str | None:
        """Whether it is a "function" or a "program", where that is settled before it is run."""
        language = self.solution.language
        kind = self.convention.kind
        driver = driver_of(language)
        if not driver.has_functions:
            if kind == "function":
                raise CannotJudge(
                    f"{self.solution.file} must be a program, as all in {language.title} are"
                )
            return "program"
        if not kind and self.solution.as_it_runs.role == "reference" and driver.reference_entry:
            return "function"
        return kind

    def _compile(self) -> None:
        said = self._despite_kills(self.build.compile(), self.build.compile)
        if not isinstance(said, Printed):
            raise Unrunnable(Stopped(Verdict.ERROR, f"it does not compile: {said.message}"))
        if said.status:
            check_tool(self.build)
            complaint = self.build.with_users_name(said.text + said.stderr)
            raise Unrunnable(Stopped(Verdict.ERROR, "it does not compile", complaint))

    def _find_kind(self) -> None:
        """Run the file once. Only what it does then says whether it is a function or a program."""
        if self.build.is_imported:
            self.kind = "function"
        if self.build.may_be_function:
            self._despite_kills(self._load_first(), self._load_first)
        if self.loaded.is_function:
            self.kind = "function"
            return
        if self.kind == "function" or self.loaded.is_hopeless:
            raise Unrunnable(self._explained(self.loaded.why_no_function(self.build.entry)))
        self.kind = "program"
        if self._is_better_cold():
            self.is_cold = True
        self.convention.check_suits_a_program(self.problem.form)

    def _is_better_cold(self) -> bool:
        if USES_ADDRESSES in self.build.habits:
            return True
        # A fork saves a slow program nothing, and one pass would have to be run again.
        has_few_runs = len(self.problem.cases) <= _FEW_CASES and not self.problem.is_searchable
        return self.loaded.found == "slow program" and has_few_runs

    def _load_first(self) -> Outcome:
        self.loaded, host = self._load(Start())
        if host:
            self._hosts.idle.append(host)
        return self.loaded.outcome

    def _load(self, start: Start) -> tuple[Loaded, Host | None]:
        """What the file is, and the host that holds it if it is a function."""
        brief = self.build.function_brief(start, self.kind, self.convention)
        host = Host(self.runtime, self._for_convention(brief))
        try:
            loaded = self._hear_from(host)
        except Died as death:
            return Loaded("stopped", outcome=death.outcome), None
        if not loaded.is_function:
            host.close()
            return loaded, None
        return loaded, host

    def _hear_from(self, host: Host) -> Loaded:
        brief = host.brief
        orders = None
        if brief.orders["driver"]:  # the host has become another program, which needs them too
            orders = self.build.driver.encode_orders(brief.orders)
        ask = partial(host.ask, orders, 1, lambda _: self._load_time)
        if self.problem.is_sequence and not self.kind:  # a program may never end
            printed, reply = until_printed(host, ask, bool)
            if printed:
                return Loaded("program")
        else:
            [reply] = ask()
        return Loaded.of(reply)

    def _for_convention(self, brief: Brief) -> Brief:
        orders = {"unbuffered": self.problem.is_sequence, "endless": self.convention.is_endless}
        return replace(brief, orders=brief.orders | orders)

    @property
    def may_vary(self) -> bool:
        """From one process to the next, judging by its source and by the code that it has run."""
        return self.loaded.may_vary or MAY_VARY in self.build.habits

    @property
    def uses_chance(self) -> bool:
        """Whether it draws on chance or the clock, so that one input may have several outputs."""
        if self.solution.language.is_python:  # its host reads the code, even where that is packed
            return USES_CHANCE in self.build.habits
        return bool(re.search(_WORDS_OF_CHANCE, self.build.solution.source))

    @property
    def is_forked_program(self) -> bool:
        """Whether runs are forks of a started interpreter, which may differ from a new one."""
        return self.kind == "program" and self.build.can_fork and not self.is_cold

    def go_cold(self) -> None:
        """Start a new interpreter for each run from now on."""
        self.is_cold = True
        self.differs_when_forked = True
        self._hosts.close()

    def variant(self, options: Options, *ways: Way) -> "Runner":
        """The same solution under another convention, without compiling it again.

        It needs no closing. Variants share hosts, which last until `close_variants`.
        """
        other = copy(self)
        other.convention = self._convention(options, *ways)
        other._hosts = other._new_hosts(Start())
        orders = repr(other.convention.worker_orders)
        other._hosts.idle = self._hosts_of_variants.setdefault(orders, [])
        return other

    def adopt(self, options: Options) -> None:
        """Run under these options from now on."""
        self.solution = replace(self.solution, options=options)
        self.convention = self._convention(options)
        self._hosts.close()
        self.close_variants()
        self._hosts = self._new_hosts(Start())

    def stream(
        self, inputs: Sequence[Input], form: Form, limit: TimeLimit
    ) -> Generator[list[Outcome]]:
        """The outcomes in order, some at a time. Slow work is spread over the cores.

        Closing the generator stops the runs that are still under way.
        """

        def work(busy: BusyHosts, start: int, stop: int) -> list[Outcome]:
            with self._turns:
                return self._ask(self._hosts, part_of(inputs, start, stop), form, limit, busy)

        return in_order(work, len(inputs), self.pace, self.runtime.width)

    def afresh(
        self, inputs: Sequence[Input], form: Form, limit: TimeLimit, start: Start, at_least: int = 1
    ) -> list[Outcome]:
        """Outcomes from a new process: `at_least` so many, and more if they are quick."""
        outcomes: list[Outcome] = []
        until = self.pace.seconds + SLICE / 2
        with closing(self._new_hosts(start)) as hosts:
            while len(outcomes) < len(inputs):
                if len(outcomes) >= at_least and self.pace.seconds >= until:
                    break
                outcomes += self._ask(hosts, inputs[len(outcomes) :], form, limit, BusyHosts())
        return outcomes

    def overhear(self, input: Input, form: Form, limit: TimeLimit) -> Printed:
        """What it prints and writes to stderr on one input, whatever its output is taken to be."""
        output = "printed" if self.kind == "function" else None
        variant = self.variant(replace(self.solution.options, output=output, gives=None))
        with closing(variant._new_hosts(Start())) as hosts:
            [got] = variant._ask(hosts, [input], form, limit, BusyHosts())
            if not isinstance(got, Printed):
                got = Printed("")
            if self.kind == "program":
                return got
            stderr = "".join(host.stderr() for host in hosts.idle)
            return Printed(got.text, stderr=self.build.with_users_name(stderr))

    def starts_under(self, seeds: Sequence[int]) -> list[Start]:
        """A start for each hash seed. Their interpreters start now, side by side."""
        if self.build.server and not self.is_cold:
            for seed in seeds:
                self.runtime.launcher(seed, self.build.server)
        return list(map(Start, seeds))

    def _new_hosts(self, start: Start) -> Hosts:
        # In a cycle, all of the problem's cases would be left for the collector to scan.
        runner: Runner = weakref.proxy(self)

        def new() -> Host:
            return runner._new_host(start)

        def requests(inputs: Sequence[Input], form: Form) -> Sequence[Any]:
            if runner.kind == "program":
                return runner.convention.all_streams(inputs, form)
            return runner.convention.arguments(inputs)

        terms = self.problem.signature.terms
        if terms and self.convention.is_endless:
            terms = replace(terms, as_lines=self.solution.language.dialect.as_lines)
            return EndlessHosts(new, requests, self.pace, terms)
        return Hosts(new, requests, self.pace)

    def _new_host(self, start: Start) -> Host:
        if self.kind == "program":
            # Only in a fork can a recursion limit that the program sets itself be raised.
            is_cold = (start.cold or self.is_cold) and not start.deep
            brief = self.build.program_brief(start._replace(cold=is_cold))
            return Host(self.runtime, self._for_convention(brief))
        loaded, host = self._load(start)
        if not host:
            raise Died(0, loaded.why_no_function(self.build.entry))
        return host

    def _ask(
        self, hosts: Hosts, inputs: Sequence[Input], form: Form, limit: TimeLimit, busy: BusyHosts
    ) -> list[Outcome]:
        """Outcomes for one or more of the first inputs."""

        def again(place: int) -> Outcome:
            hosts.close()  # the idle ones may have been killed too
            return hosts.ask([inputs[place]], form, limit, busy)[0]

        with self.runtime.cores:
            outcomes = hosts.ask(inputs, form, limit, busy)
            for place in _places_that_ended_badly(outcomes):
                outcome = self._despite_kills(outcomes[place], partial(again, place))
                outcomes[place] = self._explained(outcome)
        if self.problem.limits.output * KIB < MAX_OUTPUT:  # at which the host itself stops a run
            outcomes = list(map(self._within_the_limit, outcomes))
        if self.convention.respells_outputs:
            return list(map(self.convention.output, outcomes, inputs))
        return outcomes

    def _within_the_limit(self, outcome: Outcome) -> Outcome:
        limit = self.problem.limits.output
        if type(outcome) is Printed and len(encode(outcome.text)) > limit * KIB:
            return Stopped(Verdict.OUTPUT_LIMIT, f"it printed more than {limit:g} KiB")
        return outcome

    def _despite_kills(self, outcome: Outcome, again: Callable[[], Outcome]) -> Outcome:
        """A run that was killed is repeated. If it is killed each time, that stands."""
        for _ in range(_TRIES_WHEN_KILLED - 1):
            if not was_killed(outcome):
                break
            outcome = again()
            if not was_killed(outcome):
                self.kills += 1
        if self.kills > _MOST_KILLS:
            raise CannotJudge("something on this machine keeps killing its processes")
        return outcome

    def _explained(self, outcome: Any) -> Any:
        """An outcome in the user's terms. Raises CannotJudge if it is not the solution's doing."""
        language = self.solution.language
        name = self.build.with_users_name
        if isinstance(outcome, Raised | Stopped) and outcome.traceback:
            outcome = replace(outcome, traceback=name(outcome.traceback))
        if isinstance(outcome, Printed) and outcome.status:
            resource = self.build.driver.ran_out_of(language, outcome.status, outcome.stderr)
            outcome = replace(outcome, stderr=name(outcome.stderr), ran_out_of=resource)
            needs_a_tool = language.run != ("{binary}",)
            if needs_a_tool and not self.is_forked_program:
                check_tool(self.build)
        if ran_out_of(outcome) == "memory":
            allowed = self.problem.limits.memory
            if ulimit := ulimit_below(int((allowed + language.overhead) * MIB)):
                raise CannotJudge(
                    f"it ran out of memory, but this machine's {ulimit} gives it less than the "
                    f"{allowed:g} MiB that the problem allows"
                )
        return outcome

    def close_variants(self) -> None:
        for idle in self._hosts_of_variants.values():
            while idle:
                idle.pop().close()

    def close(self) -> None:
        self._hosts.close()
        self.close_variants()
        self.build.close()
