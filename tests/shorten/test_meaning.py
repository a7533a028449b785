"""The rewrites that `shorten` uses with no range must keep the meaning of any program."""

import contextlib
import io
from copy import deepcopy
from random import Random

import pytest

from golfcheck import Settings
from golfcheck.core.cases import Form
from golfcheck.inputs.search import Search
from golfcheck.inputs.space import Space
from golfcheck.problem.workspace.layout import Layout
from golfcheck.shorten.moves import Subject, safe_stages

pytestmark = pytest.mark.filterwarnings("ignore")

TRAPS = [
    "def g():print(1);return 2\nlong=g()\nprint(print(3),long)",
    "def g():print(1)\nvalue=g()\nprint(0and value)",
    "rows=[]\nprint([rows.append(1)or len(rows)for _ in'ab'])",
    "def list(x):return 7\nprint(list('ab'))",
    "import math\nprint(math.gcd(4,6),pow(2,3))",
    "from math import gcd\nprint(gcd(4,6),pow(2,3))",
    "def first(max):return max+1\ndef second(x):return max(x,2)\nprint(first(1),second(1))",
    "input=str\nsum=sum([1,2])\nprint(sum,input(3))",
    "total=5\nprint(eval('total'))",
    "def g(width,height):return width-height\nprint(g(height=1,width=5))",
    "size=3\nprint((lambda size=size:size)(),size)",
    "count=0\ndef bump():\n global count;count+=1\nbump()\nprint(count)",
    "def g():\n seen=0\n def inner():nonlocal seen;seen+=1\n inner();return seen\nprint(g())",
    "class Box:\n side=2\n def area(self):return self.side**2\nprint(Box().area())",
    "class Oops(Exception):pass\nprint(repr(Oops()))",
    "def empty():\n return\n yield\nprint([*empty()])",
    "def g():'Prose.'\nprint(g.__doc__)",
    "a=b=c=1\nprint(a-(b-c),1000000,2*3+4,True+True)",
    # A binding makes a name local even if it never runs.
    "x=5\ndef f():\n try:return x\n except NameError:return-1\n x=1\nprint(f())",
    "x=5\ndef f():\n x:int\n try:return x\n except NameError:return-1\nprint(f())",
    "x=5\ndef f():\n try:return x\n except NameError:return-1\n import re as x\nprint(f())",
    "x=5\ndef f():\n for _ in'a':\n  break;x=1\n try:return x\n except NameError:pass\nprint(f())",
    "def f():\n try:print(late)\n except NameError:print(0)\n late=1\nf()",
    # Imports that nothing names may still do something.
    "from __future__ import annotations\nclass A:\n b:Missing=1\nprint(A.b)",
    "try:import no_such_module\nexcept ImportError:print(0)",
    "try:from math import nothing\nexcept ImportError:print(0)",
    "def unused(x=print(1)):pass\nidle=lambda x=print(2):x",
    "def f(x:print(1)):pass\nf(0)",
    "import functools\n@functools.singledispatch\ndef f(x):return 0\n"
    "@f.register\ndef g(x:int):return 1\nprint(f(1))",
    # One `import*` may hide what another brings, and what the program has set.
    "import re\nimport operator\nprint(re.sub('a','b','a'),operator.add(1,2))",
    "import math\nimport cmath\nprint(math.sqrt(4),cmath.phase(1))",
    "from math import sqrt\nfrom cmath import phase\nprint(sqrt(4),phase(1))",
    "import math\nfrom cmath import*\nprint(math.sqrt(4))",
    "from math import*\ntau=tau/2\nprint(tau)",
    "size=len('a')\nsign=len('ab')\nfrom re import*\nprint(size,sign)",
    "print=lambda x:x\ndef f():print(1)\n__import__('sys').stdout.write(str(f()))",
    "def f(max=max):return max(1,2)\nprint(f())",
]


def steps(source, entry=None):
    subject = Subject(source, entry)
    found = (
        new for stage in safe_stages() for move in stage.moves for new in move.propose(subject)
    )
    return [new for new in dict.fromkeys(found) if new != source and compiles(new)]


def compiles(source):
    with contextlib.suppress(SyntaxError):
        return compile(source, "", "exec", dont_inherit=True)


def run(source):
    names = {"__name__": "__main__"}
    with contextlib.redirect_stdout(io.StringIO()) as screen:
        exec(compiles(source), names)
    return names, screen.getvalue()


@pytest.mark.parametrize("source", TRAPS)
def test_the_meaning_is_kept_where_it_is_easy_to_lose(source):
    versions = {again for one in steps(source.encode()) for again in [one, *steps(one)]}
    assert {v: run(v)[1] for v in versions} == dict.fromkeys(versions, run(source)[1])


def outcome(function, input):
    try:
        return repr(function(*deepcopy(input)))
    except Exception as error:
        return type(error)


def test_ordinary_code_gives_the_same_after_each_step_of_a_random_walk(repository):
    rng, compared = Random(0), 0
    for layout in map(Layout, (repository, repository / "tools/bench/ordinary")):
        for problem in map(layout.problem, layout.case_files):
            if not problem.range or problem.form is not Form.ARGS:
                continue
            inputs = next(iter(Search(Space(problem), Settings(inputs=12))))[:12]
            inputs = [input for input in inputs if len(repr(input)) < 200]
            for reference in layout.references(problem):
                source = reference.source
                wanted = [outcome(run(source)[0]["solve"], input) for input in inputs]
                for _ in range(8):
                    source = rng.choice(steps(source, "solve") or [source])
                    solve = run(source)[0]["solve"]
                    assert [outcome(solve, input) for input in inputs] == wanted, source
                    compared += len(inputs)
    assert compared > 1000
