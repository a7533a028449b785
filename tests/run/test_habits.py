"""What a solution's code says of how its output may change from run to run."""

import shutil
from contextlib import closing

import pytest

from golfcheck import Settings
from golfcheck.core.cases import Form
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.rules.languages.table import LANGUAGES
from golfcheck.run.runner import Runner
from golfcheck.run.runtime import Runtime
from workspaces import packed


@pytest.fixture(scope="module")
def start():
    with Runtime(Settings(jobs=1)) as runtime:

        def start(source, language="python"):
            solution = Solution("answer", source.encode(), LANGUAGES[language])
            return closing(Runner(runtime, Problem(name="p", file="p"), solution))

        yield start


@pytest.mark.parametrize(
    "source",
    [
        "from random import*\nlambda:random()",
        "from os import*\nlambda:urandom(1)",
        "from numpy.random import*\nlambda:rand()",
        "lambda:__import__('time').monotonic()",
        "lambda:eval('__import__(\"secrets\").randbits(1)')",
        "lambda:id([])",
        packed("import datetime\nf=lambda:datetime.date.today().day"),
        packed("import random\nprint(random.random())"),
    ],
)
def test_code_that_draws_on_chance_or_the_clock_is_known(start, source):
    with start(source) as runner:
        assert runner.uses_chance and runner.may_vary


def test_sets_and_comments_are_not_chance(start):
    with start("lambda s:[*{*s},hash(s),'time'] # at random") as runner:
        assert runner.may_vary and not runner.uses_chance
    with start(packed("f=lambda n:n+1")) as runner:
        assert not runner.may_vary and not runner.uses_chance


@pytest.mark.skipif(not shutil.which("ruby"), reason="no Ruby")
def test_other_languages_are_known_by_their_words(start):
    for source, uses_chance in {
        "p [1,2].sample": True,
        "p Time.now": True,
        "2.times{p 1}": False,
    }.items():
        with start(source, "ruby") as runner:
            assert runner.uses_chance == uses_chance


@pytest.mark.parametrize("source", ["import random\nprint(random.random())", "print(id(int))"])
def test_each_run_of_a_program_draws_afresh(start, source):
    with start(source) as runner:
        parts = runner.stream([("",)] * 4, Form.STDIN, lambda _: 20)
        assert len({got.text for part in parts for got in part}) == 4
