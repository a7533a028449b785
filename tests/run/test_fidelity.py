"""The fast path against `python file.py`, with no confirming run in between."""

import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from golfcheck import Case, Options, Printed, Settings
from golfcheck.core.cases import Form
from golfcheck.core.outcomes import decode
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.rules.languages.table import LANGUAGES
from golfcheck.run.interpreters import find_interpreter
from golfcheck.run.launchers import environment
from golfcheck.run.runner import Runner
from golfcheck.run.runtime import Runtime

STDIN = "ab\r\ncd é\n\udcff"
DEPTH = "def f(n):\n try:return f(n+1)\n except RecursionError:return n\n"
PROGRAMS = [
    # Ending.
    "print(__name__);exit()",
    "print(1);exit(3)",
    "print(1);quit('text')",
    "print(1);raise SystemExit",
    "exit(-1)",
    "exit(256)",
    "exit(True)",
    "exit([])",
    "exit(print(2))",
    "print(7);1/0",
    "import os;print(1);os._exit(0)",
    "import os;print(1);os.abort()",
    "import os;print(1,flush=True);os.kill(os.getpid(),9)",
    "import sys;sys.excepthook=lambda*a:print('hook');1/0",
    "import atexit;atexit.register(print,1)",
    "import atexit,os;atexit.register(os.write,1,b'2');print(1);exit(4)",
    "import threading as t,time;t.Thread(target=lambda:time.sleep(.02)or print(1)).start()",
    "import threading as t,time;t.Thread(target=time.sleep,args=[9],daemon=True).start();print(1)",
    "class A:\n def __del__(s):print('gone')\na=A()",
    "def g():\n try:yield\n finally:print('end')\na=g();next(a)",
    "import weakref;a={1};weakref.finalize(a,print,'final')",
    # Flushing and descriptors.
    'f=open(1,"w");f.write("x")',
    'f=open(1,"w");f.write("x");print(1)',
    'open(1,"w").write("x")',
    'open(1,"wb").write(b"ok\\x80")',
    'f=open(1,"w");f.write("x");1/0',
    'import os;print(1);os.write(1,b"2")',
    'import os;print("x"*9000);os.write(1,b"2")',
    "import sys;print(1);sys.stdout.buffer.write(b'2')",
    "import sys;print(1);sys.stdout.close()",
    "import sys;print(1);sys.stdout=None;print(2)",
    "import sys,io;print(1);sys.stdout=io.StringIO();print(2)",
    "import sys;sys.stdout=open(1,'w',encoding='L1');print('é')",
    "import sys;sys.stdout=sys.stderr;print(1)",
    "import os;print(1);os.system('echo 2')",
    "import os;print(os.popen('echo 2').read())",
    "import os;print(1);os.fork()and os.wait()",
    "import os;print(os.dup(1),os.isatty(0),os.isatty(1))",
    "print(open('/dev/stdout','w').write('x'))",
    "import sys;s=sys.stdout;print(s.seekable(),s.line_buffering,s.name,s.encoding,s.errors)",
    # Input.
    "print(repr(input()))",
    "print(input('prompt'))",
    "print(ascii([*open(0,errors='replace')]))",
    "print(open(0,'rb').read())",
    "print(open('/dev/stdin','rb').read())",
    "print(open(0).read())",
    "while 1:print(ascii(input()))",
    "import sys;print(ascii(sys.stdin.read()),sys.stdin.seekable())",
    "import os;print(os.read(0,3),os.read(0,99),os.read(0,1))",
    "input();print(open(0,'rb').read())",
    "import sys;print(sys.argv[1:],len(sys.argv))",
    "import fileinput,sys;del sys.argv[1:];print(next(fileinput.input()))",
    # Encodings and source.
    'print("🦊")',
    'print("\\udc80")',
    'print("\\ud800")',
    b'#coding:L1\nprint(ord("\xe9"))',
    b'\n#coding:L1\nprint(ord("\xe9"))',
    b"\xef\xbb\xbfprint(1)",
    b"x=4\r\nprint(x,'''\r\n''')",
    b"x=4\rprint(x)",
    "print(1if 1else 2)",
    "print('\\d')",
    "print(open(__file__).read())",
    "ｐｒｉｎｔ(1)",
    # The module, and recursion.
    "print(*vars(),dir())",
    "'doc';print(__doc__,__package__,__spec__,type(__builtins__),type(__loader__))",
    "import __main__;x=1;print(__main__.x)",
    "x:print(1)=2;print(__annotations__)",
    "def f(x:print(1)):0\nprint(2)",
    DEPTH + "print(f(0))",
    DEPTH + "import sys;sys.setrecursionlimit(3000);print(f(0),sys.getrecursionlimit())",
    "def f(n):print(n);f(n+1)\nf(0)",
    "import sys;print(sys.getrecursionlimit(),sys.flags.optimize,__debug__)",
    # Imports.
    "import __hello__",
    "import sys;print(sorted(sys.modules))",
    "import ctypes,select,struct,mmap,socket,json,gc;print(ctypes.c_int(3).value,gc.isenabled())",
    "import re,random,sys\nfrom fractions import*\nprint(*sys.modules,*vars())",
    "import sys;print('re'in sys.modules);import re",
    "import __hello__,sys,re;print(*sys.modules)",
    "import re,nothing,json",
    "from . import re",
    "import random;random.seed(1);print(random.random())",
    "print(hash('a'),*{*'abcdef'})",
    "import asyncio\nasync def f():print(1)\nasyncio.run(f())",
    "print(10**4300)",
    "import tempfile as t;f=t.TemporaryFile();print(f.write(b'a'))",
    # What one run does must not reach the next, whether or not they share a process.
    "try:x\nexcept:x=print(1)",
    "print(input());exit()",
    "import sys;print(sys.argv.pop(),sys.argv[1:])",
    "from sys import*;print(argv.pop(),stdin.read(1),stdout.mode,stdout.name,stdout.errors)",
    "import sys;print(1);sys.stdout.reconfigure(encoding='L1');print('é')",
    "import sys;print(1);sys.stdout.detach()",
    "print(1);open(1,'w').close();print(2)",
    "f=lambda:f;o=open(0,'rb');print(o.read(1))",
    "import re,math,fractions as f;print(re.sub('a','b',input()),math.pi,f.Fraction(2,4))",
    "import math;print(math.pi);math.pi=3",
    "import math;print(math.pi);del math.pi",
    "import math;print(math.pi);vars(math)['pi']=3",
    "import math;print(math.pi);setattr(math,'pi',3)",
    "import math;print(math.pi);math.__dict__.clear()",
    "import sys;print(len(sys.path));sys.path.pop()",
    "from sys import*;print(getrecursionlimit());setrecursionlimit(99)",
    "import builtins as b;print(abs(-1));b.abs=str",
    "print(abs(-1));globals()['__builtins__'].abs=str",
    "import decimal as d;print(d.Decimal(1)/3);d.setcontext(d.Context(2))",
    "import this",
    "print(eval('1+1'));exec('import math;print(math.pi);math.pi=3')",
    "exec('exec(\\'import this\\')')",
    "from collections import*;Counter(map(exec,['import this']))",
    "exec('import os,time;print(1,flush=True);os.fork()or os.closerange(0,3)or time.sleep(30)')",
    "print(open('x','a').tell());open('x','a').write('x')",
]


@pytest.fixture(scope="module")
def runtime():
    with Runtime(Settings()) as runtime:
        yield runtime


def both_ways(runtime, folder, program, version=None, times=3):
    python = find_interpreter(version)
    if not python:
        pytest.skip(f"no Python {version}")
    source = program if isinstance(program, bytes) else program.encode()
    (folder / "answer.py").write_bytes(source)
    real = subprocess.run(
        [python.path, folder / "answer.py", "x", "é"],
        input=STDIN.encode(errors="surrogateescape"),
        capture_output=True,
        env=environment(0) | {"HOME": str(folder)},
        cwd=folder,
    )
    case = Case((STDIN, ["x", "é"]), Form.BOTH)
    options = Options(kind="program", python=version)
    solution = Solution("answer.py", source, LANGUAGES["python"], options=options)
    with closing(Runner(runtime, Problem(name="p", file="p", cases=(case,)), solution)) as runner:
        assert runner.is_forked_program
        parts = runner.stream([case.input] * times, case.form, lambda _: 20)
        runs = [(o.text, o.status) for part in parts for o in part]
    return runs, [(decode(real.stdout), real.returncode)] * times


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_fork_prints_and_ends_as_a_new_process_does(runtime, tmp_path, program):
    forked, real = both_ways(runtime, tmp_path, program)
    assert forked == real


@pytest.mark.parametrize("version", ["3.8", "3.11", "3.13"])
def test_first_imports_are_done_once_and_each_run_still_has_its_own_chance(
    runtime, tmp_path, version
):
    program = "import random;print(random.random())"
    forked, _ = both_ways(runtime, tmp_path, program, version, times=5)
    assert len(set(forked)) == 5 and {status for _, status in forked} == {0}
    # An object from before the fork is frozen, which keeps it from the collector's list.
    program = "import re;import gc;print(re.compile in gc.get_objects())"
    forked, real = both_ways(runtime, tmp_path, program, version)
    assert (forked[0], real[0]) == (("False\n", 0), ("True\n", 0))


@pytest.mark.parametrize("version", ["3.8", "3.10", "3.12", "3.13"])
def test_other_versions_have_the_fast_path_too(runtime, tmp_path, version):
    program = DEPTH + "import atexit;atexit.register(print,f(0),*vars());o=open(1,'w');o.write('x')"
    forked, real = both_ways(runtime, tmp_path, program, version)
    assert forked == real


@pytest.mark.parametrize("version", ["3.8", "3.11", "3.13"])
@pytest.mark.parametrize(
    ("start", "stays"),
    [
        ("", True),
        ("from math import*;f=lambda:f;eval('pi');exec('x=1');", True),
        ("import re,collections;", True),
        ("import re;f=lambda:f;", False),
        ("import os;", False),
        ("x=[*range(2*10**6)];", False),
        ("exec('import os');", False),
    ],
)
def test_a_process_takes_further_inputs_only_if_no_run_can_leave_a_trace(version, start, stays):
    if not (find_interpreter(version) and sys.platform == "linux"):
        pytest.skip(f"no Python {version} on Linux")
    source = start + "print(open('/proc/self/stat').read().split()[0])"
    options = Options(kind="program", python=version)
    solution = Solution("answer.py", source.encode(), LANGUAGES["python"], options=options)
    case = Case(("",), Form.STDIN)
    problem = Problem(name="p", file="p", cases=(case,))
    with (
        Runtime(Settings(sandbox="off", jobs=1)) as runtime,
        closing(Runner(runtime, problem, solution)) as runner,
    ):
        parts = runner.stream([case.input] * 5, case.form, lambda _: 20)
        assert len({int(o.text) for part in parts for o in part}) == (1 if stays else 5)


@pytest.mark.parametrize(
    "function",
    [
        "def f(n):print(n);f(n+1)",
        "exec('def f(n):print(n);f(n+1)')",
        "def f(n):print(n);sorted([n+1],key=f)",
        "f=lambda n:print(n)or sum(f(n+1)for _ in'a')",
        "import re\ndef f(n):print(n);re.sub('',lambda m:f(n+1),'')",
        "import re\nf=lambda n:f(n+1)if n<990else print(re.sub('a','','ab'))",
        "import re\ndef f(n):\n if n==995:print(re.match('(a|b*)+',''))\n f(n+1)",
        "import collections as c\ndef f(n):print(n);c.Counter(map(f,[n+1]))",
    ],
)
def test_a_process_that_stays_gains_no_depth_by_warming_up(runtime, tmp_path, function):
    program = f"{function}\ntry:f(0)\nexcept RecursionError:0"
    forked, real = both_ways(runtime, tmp_path, program, "3.11", times=12)
    assert forked == real


def test_known_results(ws):
    programs = {
        'import os;print(1);os.write(1,b"2")': "21\n",
        "import atexit;atexit.register(print,1)": "1\n",
        'f=open(1,"w");f.write("x")': "x",
        "import os;print(1);os._exit(0)": "",
        "print(repr(input()))": "'ab\\r'\n",
        'open(1,"wb").write(b"ok\\x80")': "ok\udc80",
        b'#coding:L1\nprint(ord("\xe9"))': "233\n",
    }
    answers = {f"a{n}": program for n, program in enumerate(programs)}
    ws.problem('cases: [{stdin: "ab\\r\\n", stdout: never}]', **answers)
    ws.write("golf/p/stray.py", b"print(1)#\xff")
    results = {
        r["file"][7:-3]: r for r in ws.json("verify", env={"PYTHONUNBUFFERED": "1"})["results"]
    }
    assert [results[name]["failure"]["got"] for name in answers] == list(programs.values())
    assert "SyntaxError" in results["stray"]["failure"]["traceback"]


# Only a fork has the worker's frames above the program's own.
IS_FORK = "import sys;fork=bool(sys._getframe().f_back);n=int(input());"


def test_a_new_process_overrules_the_fast_path(ws):
    ws.problem(
        "cases: [{args: [1], expect: 1}, {args: [2], expect: 2}]",
        right_only_cold=IS_FORK + "print(n+fork)",
        right_only_forked=IS_FORK + "print(n*fork)",
    )
    results = ws.results()
    assert results["right_only_cold"].verdict == "pass"
    assert "each run got one" in results["right_only_cold"].notes[0]
    assert results["right_only_forked"].failure.got == Printed("0\n")
    assert ws.results(cold=True)["right_only_cold"].notes == ()


def test_input_larger_than_a_pipe_arrives_whole_or_may_be_ignored(ws):
    text = "0123456789" * 50_000
    ws.problem(
        f"cases: [{{stdin: x{text}, stdout: x{text}}}]",
        echo="import os\nwhile b:=os.read(0,999):os.write(1,b)",
        deaf="print('x'+'0123456789'*50000)",
    )
    assert ws.verdicts() == {"echo": "pass", "deaf": "pass"}


@pytest.mark.skipif(not shutil.which("pypy3"), reason="no PyPy")
def test_pypy_runs_functions_and_programs(ws):
    ws.problem(
        "cases: [{args: [1], expect: PyPy}]",
        function="import platform\nlambda n:platform.python_implementation()",
        program="import platform\nprint(platform.python_implementation())",
        deep="f=lambda n:f(n+1)if n<900else'PyPy'",
        wrong="str",
    )
    verdicts = ws.verdicts(pythons=("pypy3",))
    assert verdicts == {"function": "pass", "program": "pass", "deep": "pass", "wrong": "wrong"}


def test_a_run_goes_on_where_a_deeper_stack_is_refused():
    refusing = """
import resource
def setrlimit(which, limits):
    if which == resource.RLIMIT_STACK: raise ValueError("not allowed to raise maximum limit")
resource.setrlimit = setrlimit
from golfcheck.run.worker.confine import confine
confine(dict(depth=100, file_size=1, memory=1, programs=False, policy=None))
"""
    assert subprocess.run([sys.executable, "-c", refusing]).returncode == 0
