"""A user's file is replaced whole, and only if that loses nothing."""

import os
import signal
import subprocess
import sys
import time

import pytest

from golfcheck import GolfcheckError
from golfcheck.commands.api import tables
from golfcheck.core.cases import Case
from golfcheck.core.files import Changed, read_text, write_atomically
from golfcheck.core.notation import yaml_parser
from golfcheck.problem.casefile.appending import CaseFile

CASES = "cases:\n" + "".join(f"  - {{args: [{n}], expect: {n}}}  # {n}\n" for n in range(5))


@pytest.fixture
def path(tmp_path):
    (tmp_path / "f").write_bytes(b"old")
    return tmp_path / "f"


def test_a_file_that_was_saved_since_it_was_read_is_left_alone(path):
    read = read_text(path)
    path.write_bytes(b"new")
    with pytest.raises(Changed):
        read.replace_by("ours", path)
    assert path.read_bytes() == b"new" and os.listdir(path.parent) == ["f"]


@pytest.mark.parametrize(
    ("prepare", "words"),
    [(lambda p: p.chmod(0o444), "read-only"), (lambda p: os.link(p, f"{p}2"), "hard links")],
)
def test_a_read_only_or_hard_linked_file_is_refused(path, prepare, words):
    prepare(path)
    with pytest.raises(GolfcheckError, match=words):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"


def test_the_owner_stays(path):
    if not hasattr(os, "geteuid") or os.geteuid():
        pytest.skip("only root can give a file away")
    os.chown(path, 1234, 5678)
    write_atomically(path, b"new")
    assert (path.stat().st_uid, path.stat().st_gid, path.read_bytes()) == (1234, 5678, b"new")


def test_a_save_while_add_runs_is_kept(ws):
    """The reference stands in for an editor, since it runs between the read and the write."""
    edit = f"open({str(ws.root / 'cases/p.yaml')!r}, 'a').write('title: saved\\n' * (n == 7))"
    ws.problem(CASES, f"def solve(n):\n {edit}\n return n")
    ws.api.add_case("p", 7)
    assert ws.read("cases/p.yaml") == CASES + "  - {args: [7], expect: 7}\ntitle: saved\n"


@pytest.mark.parametrize(
    "text",
    [
        CASES,
        'title: "a\u2028b\x85c"\n' + CASES + "par: 3\n",
        CASES.replace("[2]", "&two [2]").replace("expect: 4", "expect: *two"),
        "cases: [\n" + ",\n".join(f"  {{args: [{n}]}}" for n in range(5)) + "\n]\n",
        "cases: [" + ", ".join(f"{{args: [{n}]}}" for n in range(5)) + "]",
        "cases:\n" + "".join(f"-\n  args: [{n}]\n" for n in range(5)),
        "sequence: true\ncases:\n- 1\n- 1\n- 2\n- 3\n- 5\n",
    ],
)
def test_a_case_goes_after_many_however_they_are_written(ws, text):
    before = CaseFile.read(ws.problem(text).root, "cases/p.yaml")
    [added], _ = before.append([Case((9,), expected=9)])
    assert CaseFile.read(ws.root, "cases/p.yaml").problem.cases == (*before.problem.cases, added)
    assert ws.read("cases/p.yaml").startswith(text.removesuffix("par: 3\n").rstrip("\n]"))


def test_an_interrupt_after_the_case_is_stored_says_so(ws):
    ws.problem(CASES, a="import time\nlambda n:time.sleep(4)")
    command = [sys.executable, "-m", "golfcheck", "add", "p", "7", "--expect", "7"]
    # Tests that run in the background would pass on an ignored SIGINT.
    how = {"text": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, cwd=ws.root, stderr=subprocess.PIPE, **how) as process:
        while "[7]" not in ws.read("cases/p.yaml") and process.poll() is None:
            time.sleep(0.02)
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert "1 case had been added, from cases/p.yaml:7" in process.stderr.read()


def test_the_first_pasted_cases_set_the_comparison(ws):
    ws.problem("title: Odd\ncases:\n").cli("add", "p", "--from", "-", stdin="Truthy:\n1\nFalsy:\n2")
    assert ws.read("cases/p.yaml").startswith("title: Odd\ncompare: truthy\ncases:\n  - args: [1]")


def test_a_file_that_cannot_be_read_is_its_own_error(ws):
    ws.problem(CASES, a="lambda n:n", large="lambda n:n#" + "x" * 1_100_000)
    (ws.root / "golf/p/gone.py").symlink_to("nowhere")
    (ws.root / "cases/z.yaml").symlink_to("nowhere")
    report = ws.verify()
    assert [error.path for error in report.errors] == ["cases/z.yaml", "golf/p/gone.py"]
    assert [(result.verdict, result.bytes) for result in report.results] == [
        ("pass", 10),
        ("unverified", 0),
        ("error", 1_100_011),
    ]


@pytest.mark.parametrize("item", ["0,", "    - 0\n"])
def test_too_many_values_are_refused_before_they_are_parsed(item, monkeypatch):
    monkeypatch.setattr(yaml_parser, "MAX_VALUES", 5000)
    monkeypatch.setattr(yaml_parser, "_Builder", None)
    with pytest.raises(GolfcheckError, match="10 million values"):
        yaml_parser.parse(f"a: [{item * 7000}]" if "," in item else f"a:\n{item * 7000}", "f")


def test_commas_in_a_text_are_no_values(monkeypatch):
    monkeypatch.setattr(yaml_parser, "MAX_VALUES", 5000)
    assert len(yaml_parser.parse(f"a: '[{'0,' * 7000}]'", "f").value()["a"]) == 14002


def test_a_save_while_the_table_is_drawn_is_kept(ws, monkeypatch):
    readme = ws.problem(CASES).write(
        "README.md", "<!-- golfcheck table -->\n<!-- /golfcheck table -->\n"
    )
    monkeypatch.setattr(tables, "block", lambda *_: readme.write_text("saved") and "table")
    with pytest.raises(Changed):
        tables.update_document(ws.api, readme, None, write=True)
    assert readme.read_text() == "saved"
