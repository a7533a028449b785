import csv
import io
import json
import zipfile

import pytest

from histories import DOUBLE
from installed import need_command

START, END = "<!-- golfcheck table -->", "<!-- /golfcheck table -->"


@pytest.fixture
def club(ws):
    """Ann has 12 and 17 bytes, Bob 16 and 15; Cy is wrong. Ann's 17 bytes are 14 characters."""
    ws.problem(DOUBLE + "par: 13", ann="lambda x:x*2", bob="lambda x : x * 2", cy="lambda x:6")
    ws.problem(DOUBLE + "par: 12", name="q", ann="lambda x:x*2#🦊", bob="lambda x: x * 2")
    return ws.problem(DOUBLE, name="r")


def records(ws, *flags):
    return list(csv.DictReader(io.StringIO(ws.cli("table", "--format", "csv", *flags).stdout)))


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_a_wrong_answer_is_listed_with_no_rank_and_is_in_no_total(club):
    done = club.cli("table")
    [line] = [line for line in done.stdout.splitlines() if "cy.py" in line]
    assert line.split()[:4] == ["wrong", "10", "10", "cy.py"]
    assert "-3" not in line
    assert done.stdout.endswith("2 of 3 problems solved in 27 bytes, +2 against par\n")
    assert done.returncode == 1
    assert "golf/p/cy.py is failing" in done.stderr


def test_the_best_answers_sort_by_distance_from_par(club):
    rows = records(club, "--best", "--sort", "par")
    assert columns(rows, "problem", "golfer", "over_par") == [
        ("q", "bob", "3"),
        ("p", "ann", "-1"),
        ("r", "", ""),
    ]


def test_characters_can_be_the_score(club):
    found = club.json("table", "q", "--score", "chars", "--best")
    assert columns(found["results"], "file", "rank") == [("golf/q/ann.py", 1)]
    assert "solved in 14 chars" in club.cli("table", "q", "--score", "chars").stdout


def test_golfers_rank_by_points_or_by_total(club):
    assert columns(records(club, "--by", "golfer"), "rank", "name", "bytes", "points") == [
        ("1", "ann", "29", "1882"),
        ("2", "bob", "31", "1750"),
        ("3", "cy", "0", "0"),
    ]
    club.write("golf/p/di.py", "lambda x:x+x")
    golfers = club.json("table", "--by", "golfer", "--sort", "size")["golfers"]
    assert columns(golfers, "name", "solved") == [("ann", 2), ("bob", 2), ("di", 1), ("cy", 0)]


def test_a_language_is_ranked_and_judged_on_its_own(club):
    need_command("bash")
    club.write("golf/p/eve.sh", "read x;echo $[x*2]")
    done = club.cli("table", "p", "--language", "bash", "--format", "json")
    assert columns(json.loads(done.stdout)["results"], "file", "rank") == [("golf/p/eve.sh", 1)]
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--language pyton", 'did you mean "python"?'),
        ("--zip a.zip --score chars", "cannot go with --score chars"),
        ("--score championship --language ruby", "takes only Python"),
        ("--sort points", "cannot go with --by problem"),
        ("--update README.md --format csv", "cannot go with --format csv"),
        ("--update nowhere.md", "nowhere.md: cannot read it"),
    ],
)
def test_a_wrong_call_is_refused(club, flags, message):
    done = club.cli("table", *flags.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_update_rewrites_only_the_block_and_check_tells_when_it_is_stale(ws):
    ws.problem(DOUBLE + "title: Double\npar: 13", a="lambda x:x*2")
    ws.write("docs/scores.md", f"\ufeffAbove\r\n{START}\r\nold\r\n{END}\r\nBelow")
    stale = ws.cli("table", "--update", "docs/scores.md", "--check")
    assert (stale.returncode, "old" in ws.read("docs/scores.md")) == (1, True)
    assert ws.cli("table", "--update", "docs/scores.md").returncode == 0
    assert ws.read("docs/scores.md").split("\r\n") == [
        *("\ufeffAbove", START, ""),
        "| problem | # | answer | bytes | par |",
        "| --- | --: | --- | --: | --: |",
        "| [Double](../cases/p.yaml) | 1 | [a.py](../golf/p/a.py) | 12 | -1 |",
        *("", "1 of 1 problem solved in 12 bytes, -1 against par.", "", END, "Below"),
    ]
    ws.write("golf/p/wrong.py", "lambda x:6")
    assert ws.cli("table", "--check", "docs/scores.md").returncode == 0


def test_the_block_does_not_depend_on_the_search_the_cache_or_missing_languages(ws):
    ws.problem(DOUBLE + "inputs: {x: {int: 1..99}}", "def solve(x): return 2*x", a="lambda x:x*2")
    ws.write("golf/p/b.jelly", "Ḥ")
    ws.write("README.md", f"{START}\n{END}\n")
    refused = ws.cli("table", "--update", "README.md")
    assert refused.returncode == 2
    assert "leave it out with --language" in refused.stderr
    assert ws.cli("table", "--language", "python", "--update", "README.md").returncode == 0
    again = ws.cli("table", "--language", "python", "--check", "--inputs", "0", "--no-cache")
    assert again.returncode == 0


def test_a_faulty_workspace_leaves_the_block_as_it_was(ws):
    ws.problem("casse: []").write("README.md", f"{START}\nold\n{END}\n")
    assert ws.cli("table", "--update", "README.md").returncode == 2
    assert ws.read("README.md") == f"{START}\nold\n{END}\n"


def test_the_zip_has_the_exact_bytes_of_each_best_verified_answer(ws):
    task = "entry: p\ncompare: grid\ncases: [{args: [[[1, 0]]], expect: [[0, 1]]}]\n"
    best = b"#coding:L1\r\np=lambda g:[g[0][::-1]]#\xe9\n"
    ws.problem(task, name="task001", best=best, wrong="p=list", long=best + b"#")
    ws.problem(task + "answers: {a.py: {output: argument}}", name="task002")
    ws.write("golf/task002/a.py", "p=lambda g:g[0].reverse()")
    ws.problem(DOUBLE, name="double", a="lambda x:x*2")
    done = ws.cli("table", "--zip", "out.zip")
    with zipfile.ZipFile(ws.root / "out.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert files == {"double.py": b"lambda x:x*2", "task001.py": best}
    assert done.stdout.endswith(f"for {2 * 2500 - 12 - len(best):,} points\n")
    for warning in ("task002/a.py is left out", "not named task001", 'not judged by "entry: p"'):
        assert warning in done.stderr
    written = (ws.root / "out.zip").read_bytes()
    done = ws.problem("casse: []", name="task001").cli("table", "--zip", "out.zip")
    assert (done.returncode, (ws.root / "out.zip").read_bytes()) == (2, written)
    assert "not written" in done.stderr
