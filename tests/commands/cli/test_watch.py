import queue
import signal
import subprocess
import sys
import threading

import pytest

CASES = "cases: [{args: [3], expect: 6}]\n"


class Watcher:
    """`verify --watch`, with its two streams read as one."""

    def __init__(self, ws, *words):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "golfcheck", "verify", "--watch", *words],
            cwd=ws.root,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # ignored under `&`
        )
        self.lines = queue.Queue()
        threading.Thread(target=lambda: [*map(self.lines.put, self.process.stdout)]).start()

    def until(self, text):
        """What it prints, up to the line that holds the text."""
        printed = ""
        while text not in printed:
            try:
                printed += self.lines.get(timeout=60)
            except queue.Empty:
                pytest.fail(f"{text!r} never came after:\n{printed}")
        return printed


@pytest.fixture
def watch(ws):
    started = []

    def start(*words):
        started.append(watcher := Watcher(ws, *words))
        watcher.first = watcher.until("Watching")
        return watcher

    yield start
    for watcher in started:
        watcher.process.terminate()
        watcher.process.wait()


def save(ws, name, content):
    """Save by renaming, as many editors do."""
    ws.write("draft.tmp", content).replace(ws.root / name)


def test_each_save_shows_that_files_verdict_and_the_bytes_won_or_lost(ws, watch):
    ws.problem(CASES, a="lambda n: n * 2", b="lambda n: n+n").problem(CASES, name="q", c="1")
    watcher = watch("--no-cache")
    assert "2 problems: 1 solved, 1 failing" in watcher.first
    save(ws, "golf/p/a.py", "lambda n:n*2")
    [line] = watcher.until("a.py").splitlines()
    assert "golf/p/a.py: pass, 12 bytes, 3 won, 1 ahead of the next" in line
    save(ws, "golf/p/a.py", "lambda n:n*")
    assert "SyntaxError" in watcher.until("a.py: error, 11 bytes, 1 won if it passed")
    save(ws, "golf/p/a.py", "lambda n:n*2+0")
    [line] = watcher.until("a.py").splitlines()
    assert "pass, 14 bytes, 2 lost, 1 behind the best" in line
    watcher.process.send_signal(signal.SIGINT)
    assert watcher.process.wait(60) == 0


def test_it_follows_cases_includes_and_new_problems_through_errors(ws, watch):
    ws.problem("cases: [", a="lambda n:n*2")
    watcher = watch()
    assert "cases/p.yaml:" in watcher.first
    ws.write("data/more.jsonl", "")
    save(ws, "cases/p.yaml", CASES + "include: ../data/more.jsonl")
    watcher.until("a.py: pass")
    save(ws, "data/more.jsonl", '{"args": [1], "expect": 1}')
    watcher.until("a.py: wrong, 12 bytes")
    ws.problem(CASES, name="q", new="lambda n:n+3")
    watcher.until("golf/q/new.py: pass")
    (ws.root / "golf/q/new.py").unlink()
    assert "golf/q/new.py: removed" in watcher.until("removed")


def test_a_file_from_anywhere_may_vanish_and_come_back(ws, watch):
    ws.problem(CASES)
    path = ws.write("../mine.py", "lambda n: n*2")
    watcher = watch("p", "../mine.py")
    path.unlink()
    watcher.until("error: ../mine.py")
    save(ws, "../mine.py", "lambda n:n*2")
    assert "../mine.py: pass, 12 bytes, 1 won" in watcher.until("pass")


@pytest.mark.parametrize("words", [["absent"], ["p", "-"]])
def test_what_cannot_be_watched_is_refused(ws, words):
    assert ws.problem(CASES).cli("verify", "--watch", *words).returncode == 2
