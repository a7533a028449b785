"""`entry: p` with `compare: grid`, held to the 2025 Google Code Golf Championship's own rule."""

import importlib.util
import json
import re
import sys
from contextlib import closing
from copy import deepcopy

import numpy
import pytest

from golfcheck import Settings
from golfcheck.core.cases import Form
from golfcheck.judge.batch import Batch
from golfcheck.judge.checker import Checker
from golfcheck.problem.solution import Solution
from golfcheck.problem.workspace.layout import Layout
from golfcheck.rules.languages.table import LANGUAGES
from golfcheck.run.runtime import Runtime

GRID = [[1, 0]]
CASES = f"entry: p\ncompare: grid\ncases: [{{args: [{GRID}], expect: {GRID}}}]"

ODD_VALUES = re.split(
    r"  |\n",
    r"""g  (*g,)  [(1,0)]  [[True,False]]  [[1.,0.]]  [[1,-0.]]  [[1,-0]]  [[1,1e-400]]  [[1+0j,0]]
[[1,None]]  [['1','0']]  ['10']  str(g)  [b'\1\0']  [[1,0],[]]  [1,0]  [[[1],[0]]]
[[1],[0]]  [[257,0]]  [[1,1e999-1e999]]  []  None  1  iter(g)  [iter(g[0])]
[range(1,-1,-1)]  [{1:0,0:0}]  [{1:0,0:0}.keys()]  {0:g[0]}
g.append(g)or g
[type('L',(list,),{})(g[0])]
[type('L',(list,),{'__iter__':lambda s:iter([1,0])})()]
[type('L',(list,),{'__iter__':lambda s:iter([0,0])})(g[0])]
[[type('I',(int,),{'__repr__':lambda s:'7'})(1),0]]
[[type('F',(float,),{})(1),0]]
type('E',(),{'__eq__':lambda*a:True})()
[__import__('collections').namedtuple('R','a b')(1,0)]
[__import__('collections').deque(g[0])]
[[__import__('fractions').Fraction(1),0]]
[[__import__('decimal').Decimal(1),0]]
[[__import__('signal').SIGHUP,0]]
[[__import__('numpy').float64(1),0]]
[[__import__('numpy').int64(1),0]]
__import__('numpy').array(g)""",
)
ODD_FILES = [
    b"p=print",
    b"def p(g):print(g)",
    b"print(input())",
    b"print([[1,0]])",
    b"p=[[1,0]]",
    b"p=list",
    b"lambda g:g",
    b'if __name__=="__main__":p=lambda g:g',
    b'if __name__!="__main__":p=lambda g:g',
    b"p=lambda g:__builtins__.list(g)",
    b'p=lambda g:__builtins__["list"](g)',
    b"p=lambda g:__spec__.name and __package__==''and g",
    b"print(1);p=lambda g:g",
    b"p=lambda g:print(g)or g",
    b"p=lambda g:g;exit()",
    b"p=lambda g:g;1/0",
    b"p=lambda g:eval(input())",
    b"__getattr__=lambda n:list",
    b"p=lambda g:g#\xe9",
    b"p=lambda g:'\xe9'and g",
    b"#coding:L1\np=lambda g:'\xe9'and g",
    b"\xef\xbb\xbfp=lambda g:g",
    b"def p(g):\r return g",
    b"p=lambda g:g#\x00",
    b"def p(g):yield g[0]",
    b"import atexit;atexit.register(int);p=lambda g:g",
]


def championship_passes(path, *more):
    """Its rule: import the file, call `p`, and compare what survives JSON, as an array."""
    spec = importlib.util.spec_from_file_location("task_with_imports", path)
    module = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        text = (
            json.dumps(module.p(deepcopy(GRID), *more)).replace("true", "1").replace("false", "0")
        )
        return set(text) <= set("0123456789,.[] ") and numpy.array_equal(json.loads(text), GRID)
    except (Exception, SystemExit):
        return False


@pytest.fixture(autouse=True)
def _importing_leaves_no_trace(monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("builtins.exit", sys.exit)  # the usual one would close pytest's stdin


def test_odd_values_get_the_championships_verdict(ws):
    file = ws.problem(CASES).write("a.py", "p=lambda g,value:eval(value)")
    problem = Layout(ws.root).problem("p")
    solution = Solution("a.py", file.read_bytes(), LANGUAGES["python"])
    batch = Batch.unsolved(Form.ARGS, [(GRID, value) for value in ODD_VALUES])
    batch = batch.filled([GRID] * len(batch))
    with Runtime(Settings()) as runtime, closing(Checker(runtime, problem, solution)) as checker:
        wrong = [ODD_VALUES[place] for place, _ in checker.misses(batch, checker.full_time)]
    assert wrong == [value for value in ODD_VALUES if not championship_passes(file, value)]
    assert 10 <= len(wrong) <= len(ODD_VALUES) - 10


def test_odd_files_get_the_championships_verdict(ws):
    verdicts = ws.problem(CASES, **{f"a{n}": s for n, s in enumerate(ODD_FILES)}).verdicts()
    ours = {source: verdicts[f"a{n}"] == "pass" for n, source in enumerate(ODD_FILES)}
    files = {source: ws.root / f"golf/p/a{n}.py" for n, source in enumerate(ODD_FILES)}
    assert ours == {source: championship_passes(file) for source, file in files.items()}
    assert 10 <= sum(ours.values()) <= len(ours) - 10


def test_no_file_is_judged_as_a_program(ws):
    quits = "import os;print([[1,0]],flush=True);os._exit(0)"
    ws.problem(CASES + "\nanswers: {b.py: {as: program}}", a=quits, b="print(input())")
    assert ws.verdicts() == {"a": "error", "b": "error"}


def test_without_an_entry_a_grid_may_be_printed(ws):
    ws.problem(CASES.removeprefix("entry: p\n"), a="print(input())")
    assert ws.verdicts() == {"a": "pass"}
