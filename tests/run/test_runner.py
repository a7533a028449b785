import time
from contextlib import closing

import pytest

from golfcheck import Settings
from golfcheck.core.cases import Form
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.rules.languages.table import LANGUAGES
from golfcheck.run.runner import Runner
from golfcheck.run.runtime import Runtime


@pytest.fixture
def start():
    with Runtime(Settings(jobs=2)) as runtime:
        problem = Problem(name="p", file="p")
        yield lambda source: closing(
            Runner(runtime, problem, Solution("a.py", source, LANGUAGES["python"]))
        )


def test_a_timeout_lands_on_the_late_input_though_the_host_has_moved_on(start):
    asked = []

    def limit(input):
        asked.append(input)
        time.sleep(0.3)  # the watchdog is held up, as on a busy machine
        return 0

    inputs = [(0.03,), (9,)]
    with start(b"import time\ntime.sleep") as runner:
        outcomes = next(runner.stream(inputs, Form.ARGS, limit))
    assert len(outcomes) == 1 + inputs.index(asked[0])


def test_a_slow_answers_cases_are_spread_and_come_back_in_order(start):
    inputs = [(n,) for n in range(8)]
    with start(b"import os,time\nlambda n:time.sleep(.06)or[n,os.getpid()]") as runner:
        outcomes = [got for part in runner.stream(inputs, Form.ARGS, lambda _: 9) for got in part]
    assert [n for n, _ in outcomes] == list(range(8))
    assert len({pid for _, pid in outcomes}) == 2
