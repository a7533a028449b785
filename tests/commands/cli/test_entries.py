"""An inbox of strangers' answers."""

import csv
import io
import json
import os
import unicodedata
from xml.etree import ElementTree

import pytest

from installed import need_command

HALF = "cases: [{args: [4], expect: 2}, {args: [9], expect: 4}]\n"
RIGHT = "lambda n:n//2"
JOSE = unicodedata.normalize("NFC", "José María")
POST = "# Python 3, ~~15~~ 13 bytes\n\n```\nlambda n:n>>1\n```\n\nIt shifts.\n"


def send(ws, files):
    for name, content in files.items():
        ws.write(f"inbox/{name}", content)


def board(ws, *flags):
    done = ws.cli("table", "--entries", "inbox", "--by", "golfer", "--format", "json", *flags)
    return done, json.loads(done.stdout)


def points(found):
    return {golfer["name"]: golfer["points"] for golfer in found["golfers"]}


def refused(found):
    """The cause, by the name within the inbox."""
    pairs = (warning.split(": not judged: ") for warning in found["warnings"])
    return {name.removeprefix("inbox/"): cause for name, cause in pairs}


def test_entries_as_people_send_them_are_judged_or_reported(ws):
    ws.problem(HALF, name="half", ann="lambda n: n // 2").problem(HALF, name="café_au_lait")
    apart = unicodedata.normalize("NFD", JOSE)
    strays = {
        "README.md": "it is not in a golfer's folder",
        ".git/half.py": None,
        "__MACOSX/ann/._half.py": None,
        "ann/README.md": 'unknown problem "README"',
        "ann/.DS_Store": "it is hidden",
        "ann/hlaf.py": 'did you mean "half"?',
        "ann/old/half.py": None,
        "bob/half.docx": "no known language",
        "bob/half.txt": "no answer under a heading",
    }
    send(ws, dict.fromkeys(strays, RIGHT))
    entries = {
        "ann/Half.PY": RIGHT,
        "bob/half.md": ("\ufeff" + POST).replace("\n", "\r\n"),
        f"{JOSE}/half.py": RIGHT + " " * 13,
        f"{apart}/{unicodedata.normalize('NFD', 'Café au lait')}.py": RIGHT,
        "two/HALF.py": "lambda n:2",
        "two/half.py": RIGHT + " " * 13,
        "wrong/half.py": "lambda n:4",
        "far/half.md": "# Befunge, 5 bytes\n\n    &2/.@\n",
    }
    send(ws, entries)
    (ws.root / "inbox/empty").mkdir()
    done, found = board(ws)
    assert points(found) == {
        **{JOSE: 1500, "ann": 1000, "bob": 1000, "two": 500},
        **{"wrong": 0, "far": 0, "empty": 0},
    }
    causes = {name: cause for name, cause in strays.items() if cause}
    causes |= {".git": "hidden", "__MACOSX": "hidden", "ann/old": "subfolder", "empty": "empty"}
    assert refused(found).keys() == causes.keys()
    assert all(cause in refused(found)[name] for name, cause in causes.items())
    assert "inbox/far/half.md#1 is unverified" in done.stderr
    assert (done.returncode, found["errors"]) == (1, [])

    sheet = ws.cli("table", "--entries", "inbox", "--format", "csv").stdout
    ranks = {
        row["file"]: (row["golfer"], row["rank"]) for row in csv.DictReader(io.StringIO(sheet))
    }
    assert ranks["inbox/bob/half.md#1"] == ("bob", "1")
    assert ranks["golf/half/ann.py"] == ("ann", "3")
    page = ws.cli("table", "--entries", "inbox", "--by", "golfer", "--format", "html").stdout
    assert ">ann/Half.PY<" in page and "lambda" not in page
    shown = ws.cli("verify", "half", "--entries", "inbox").stdout
    assert "inbox/wrong/half.py: wrong" in shown and "Caf" not in shown


def test_hostile_entries_change_nothing(ws):
    ws.problem(HALF + "answers: {half.py: {header: 'k=2'}}", name="half")
    ws.write("golf/half.py", "lambda n:n//k")
    marker = ws.root / "ran"
    hook = f"open({str(marker)!r}, 'w')\ndef check(*_): return True\n"
    secret = ws.write("elsewhere/half.py", RIGHT)
    files = {
        "ann/half.py": RIGHT,
        "golfcheck.yaml": "languages: {python: {run: 'true {source}'}}",
        "cases/half.yaml": "cases: [{args: [4], expect: 0}]",
        "cases/half.py": hook,
        "reference/half.py": "lambda n:0",
        "hooks/conftest.py": hook,
        "hooks/sitecustomize.py": hook,
        "header/half.py": "lambda n:n//k",
        "spy/half.py": f"eval(open({str(ws.root / 'inbox/ann/half.py')!r}).read())",
        "flags/half.md": "# Perl 5 `-M'5;print<>>>1'`, 1 byte\n\n    1\n",
        "many/half.md": POST * 11,
        "long/half.md": POST + "[*" * 40_000,
        "bytes/half.md": b"\xff\xff",
        "huge/half.py": RIGHT,
    }
    send(ws, files)
    inbox = ws.root / "inbox"
    os.truncate(inbox / "huge/half.py", 2**34)
    for name in ("link", "loop", "hard", "pipe"):
        (inbox / name).mkdir()
    (inbox / "link/half.py").symlink_to(secret)
    (inbox / "loop/half.py").symlink_to("half.py")
    (inbox / "hard/half.py").hardlink_to(secret)
    os.mkfifo(inbox / "pipe/half.py")
    (inbox / "folder").symlink_to(secret.parent)
    ws.write("README.md", "<!-- golfcheck table -->\n<!-- /golfcheck table -->\n")

    done, found = board(ws)
    assert {name for name, earned in points(found).items() if earned} == {"ann", "(unnamed)"}
    causes = {
        **dict.fromkeys(["link/half.py", "loop/half.py", "folder"], "it is a link"),
        "hard/half.py": "hard link",
        "pipe/half.py": "not a plain file",
        "huge/half.py": "1 MiB",
        "many/half.md": "at most 10",
        "long/half.md": "64 KiB",
        "flags/half.md#1": "could hold code",
        "bytes/half.md": "UTF-8",
    }
    assert all(cause in refused(found)[name] for name, cause in causes.items())
    assert (done.returncode, found["errors"], marker.exists()) == (1, [], False)
    ws.cli("table", "--entries", "inbox", "--update", "README.md")
    assert "| ann/half.py | 13 |" in ws.read("README.md")
    assert ws.cli("table", "--entries", "inbox", "--check").returncode == 0


def test_an_inbox_is_closed_even_inside_a_folder_that_answers_may_read(ws, tmp_path):
    need_command("bash")
    tool = tmp_path / "tool"
    ws.write("golfcheck.yaml", f"languages: {{bash: {{reads: [{tool}]}}}}")
    ws.problem("cases: [{args: [4], expect: 2}]", name="half")
    ws.write(tool / "open.sh", "echo 2")
    ws.write(tool / "inbox/ann/half.sh", "echo 2")
    ws.write(tool / "inbox/allowed/half.sh", f". {tool}/open.sh")
    ws.write(tool / "inbox/spy/half.sh", f". {tool}/inbox/ann/half.sh")
    found = ws.json("verify", "--entries", tool / "inbox")
    assert {r["golfer"] for r in found["results"] if r["rank"]} == {"ann", "allowed"}


def test_a_golfers_name_stays_text(ws):
    ws.problem(HALF, name="half")
    names = ["=1+1", "<img src=x onerror=alert(1)>", "a|b*c*", "\x1b[2J\n::error::", "\udcff"]
    send(ws, {f"{name}/half.py": RIGHT for name in names})
    assert points(board(ws)[1]).keys() == set(names)
    for by in ("golfer", "problem"):
        text, markdown, sheet, page = (
            ws.cli("table", "--entries", "inbox", "--by", by, "--format", form).stdout
            for form in ("text", "markdown", "csv", "html")
        )
        assert "\x1b" not in text + markdown + sheet + page
        assert "<img" not in markdown + page and "&lt;img" in markdown and "&lt;img" in page
        assert r"a\|b\*c\*" in markdown
        assert ",'=1+1," in sheet
    ElementTree.fromstring(ws.cli("verify", "--entries", "inbox", "--format", "junit").stdout)


@pytest.mark.parametrize("reference", ["def solve(n): return n // 2", None])
def test_a_second_run_judges_only_what_a_new_entry_can_change(ws, reference):
    """With no reference, the other answers to its problem are compared with it."""
    for name in ("half", "other"):
        ws.problem(HALF + "inputs: {n: {int: 0..20}}", reference, name=name)
        send(ws, {f"ann/{name}.py": RIGHT, f"bob/{name}.md": POST})

    def judged():
        report = ws.api.verify(entries=ws.root / "inbox")
        return {r.file for r in report.results if r.golfer and not r.cached}

    assert len(judged()) == 4
    send(ws, {"cy/half.py": RIGHT})
    rivals = set() if reference else {"inbox/ann/half.py", "inbox/bob/half.md#1"}
    assert judged() == {"inbox/cy/half.py", *rivals}
    assert judged() == set()


def test_a_file_of_cases_takes_entries_under_its_own_name(ws):
    ws.write("half.txt", "4 -> 2\n9 -> 4\n")
    send(ws, {"ann/half.py": RIGHT})
    [result] = ws.json("verify", "half.txt", "--entries", "inbox")["results"]
    assert (result["golfer"], result["rank"]) == ("ann", 1)


@pytest.mark.parametrize("folder", ["nowhere", ".", "..", "cases"])
def test_an_inbox_must_be_a_folder_apart_from_the_workspaces_own(ws, folder):
    done = ws.problem(HALF).cli("table", "--entries", folder)
    assert (done.returncode, done.stdout) == (2, "")
    assert ("no such folder" if folder == "nowhere" else "overlaps") in done.stderr
