"""The machine's faults are not an answer's. Only processes that these tests start are signalled."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from golfcheck.problem.workspace.layout import Layout
from golfcheck.run.sandbox import available_layers
from installed import need_command
from workspaces import check

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
ONE = "cases: [{args: [1], expect: 1}]"
# The answers here do without the module `time` and `getpid`, which would get them many more runs.
BURN = """import os
def f(n):
 t=sum(os.times()[:2])
 while sum(os.times()[:2])<t+.1:0
 return n"""


@contextmanager
def busy_core(rivals):
    """This process and what it starts share one core with busy loops, which end by themselves."""
    cores = os.sched_getaffinity(0)
    loop = "import time;t=time.time()\nwhile time.time()<t+100:0"
    with ExitStack() as stack:
        os.sched_setaffinity(0, {max(cores)})
        stack.callback(os.sched_setaffinity, 0, cores)
        for _ in range(rivals):
            # In sessions of their own, as the hosts are, since the kernel shares time by session.
            rival = subprocess.Popen([sys.executable, "-c", loop], start_new_session=True)
            stack.enter_context(rival)
            stack.callback(rival.kill)
        yield


def test_waiting_for_a_core_is_not_the_answers_time_but_sleep_is(ws):
    verdicts = {
        BURN: "pass",
        BURN + "\nprint(f(int(input())))": "pass",
        "import time\nlambda n:time.sleep(9)": "timeout",
        "lambda n:sum(iter(int,1))": "timeout",
    }
    with busy_core(2):
        check(ws, "limits: {time: 0.2}\n" + ONE, verdicts)


def test_a_busy_machine_makes_the_same_search(ws):
    cases = "inputs: {s: {text: abcd, length: 0..7}}\ncases: [{args: [a], expect: 1}]"
    with busy_core(2):
        results = check(
            ws, cases, {"lambda s:len(s)+(s=='dcbdcba')": "wrong", "len": "pass"}, "solve=len"
        )
    assert (results["len"].exhaustive, results["len"].inputs) == (True, 21_845)


@contextmanager
def killing_once(pipe, parent):
    """Kill the process that an answer names through the pipe: its own, or its parent."""

    def kill():
        with open(pipe) as named:
            pid = int(named.read().split()[parent])
        os.unlink(pipe)
        os.kill(pid, signal.SIGKILL)

    os.mkfifo(pipe)
    threading.Thread(target=kill, daemon=True).start()
    yield


@pytest.mark.parametrize("ending", ["", "print(f(int(input())))"], ids=["function", "program"])
@pytest.mark.parametrize("parent", [False, True], ids=["itself", "its parent"])
def test_a_kill_from_outside_is_named_and_never_cached(ws, tmp_path, ending, parent):
    pipe = str(tmp_path / "pipe")
    source = f"""import os,select
def f(n):
 if n>1and os.path.exists({pipe!r}):
  with open({pipe!r},"w")as p:print(os.readlink("/proc/self"),os.getppid(),file=p)
  select.select([],[],[],.5)
 return n
{ending}"""
    ws.problem("cases: [{args: [1], expect: 1}, {args: [2], expect: 2}]", a=source)
    with killing_once(pipe, parent):
        result = ws.results(sandbox="off")["a"]
    assert result.verdict == "pass" and not os.path.exists(pipe)
    if ending or not parent:  # a function outlives the server that forked it
        assert "killed from outside" in result.notes[0]
        again = ws.results(sandbox="off")["a"]
        assert not again.cached and not any("killed" in note for note in again.notes)


def test_an_answer_that_kills_itself_gains_nothing(ws):
    kill = "signal.raise_signal(9)"
    always = f"import signal\nlambda n:{kill}"
    second = f"import signal\nf=lambda n,a=[1]:a.pop()if a else {kill}"
    cases = "cases: [" + ", ".join(f"{{args: [{n}], expect: 1}}" for n in range(12)) + "]"
    report = ws.problem(cases, always=always, second=second).verify(sandbox="off")
    assert [(r.verdict, r.ok) for r in report.results] == [("error", False), ("unverified", False)]
    assert not any(result.cached for result in ws.verify(sandbox="off").results)


def test_a_ulimit_is_named_and_its_verdict_is_never_cached(ws):
    need_command("bash")
    ws.problem(ONE, big="lambda n:len(bytearray(2**29))>0", small="abs")
    command = 'ulimit -v 400000; exec "$0" -m golfcheck verify'
    done = subprocess.run(
        ["bash", "-c", command, sys.executable], cwd=ws.root, capture_output=True, text=True
    )
    assert done.returncode == 2 and "this machine's ulimit -v 400000" in done.stderr
    assert re.search("unverified .* big.py", done.stdout) and re.search(
        "pass .* small", done.stdout
    )
    assert ws.verdicts() == {"big": "pass", "small": "pass"}


@pytest.mark.skipif(bool(available_layers().gaps), reason="no Landlock or seccomp")
@pytest.mark.parametrize("step", ["run", "compile"])
def test_confinement_is_blamed_where_it_stops_a_tool(ws, tmp_path, step):
    (library := tmp_path / "library").write_text('say() { cat "$1"; }')
    ws.write("tool", f'#!/bin/sh\n. {library}\nsay "$1"').chmod(0o755)
    commands = {"run": "cat {source}"} | {step: "./tool {source}"}
    ws.write("golfcheck.yaml", json.dumps({"languages": {"toy": commands}}))
    ws.problem("cases: [{expect: 1}]").write("golf/p.toy", "1")
    report = ws.verify()
    assert report.results[0].verdict == "unverified"
    assert "confinement stops the tool for toy from starting" in report.errors[0].message
    assert ws.verdicts(sandbox="off") == {"p.toy": "pass"}


def test_an_answer_is_blamed_where_its_tool_rejects_even_an_empty_file(ws):
    ws.write("golfcheck.yaml", "languages: {toy: {run: 'grep 1 {source}'}}")
    ws.problem("cases: [{expect: 1}]").write("golf/p.toy", "2")
    assert ws.verdicts() == {"p.toy": "error"}


@pytest.mark.skipif(bool(available_layers().gaps), reason="no Landlock or seccomp")
def test_a_closed_folder_inside_the_standard_library_stops_no_import(ws, monkeypatch):
    closed = Path(os.__file__).with_name("email")  # as golfcheck's own problems may lie there
    monkeypatch.setattr(Layout, "private_folders", [ws.root, closed])
    verdicts = {
        "import random;print(input())": "pass",
        "import email.utils;print(end=input())": "error",  # which Python 2 cannot run either
    }
    check(ws, ONE, verdicts, cold=True)
