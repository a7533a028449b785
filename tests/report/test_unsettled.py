"""A doubted answer and a disputed problem, in every command and format."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest

from golfcheck import Case, Failure, Report, Verdict
from golfcheck.report import rankings
from golfcheck.report.page import Scorecard, page
from golfcheck.report.standings import Standings, View
from reports import answer, problem

CASES = "cases: [{args: [4], expect: 2}, {args: [9], expect: 4}]\n"
SOUND = "lambda n : n // 2 # sound"


@pytest.fixture
def unsettled(ws):
    """In p the shorter answer is doubted. In q, two share a mistake that the third lacks."""
    ws.problem(CASES, "def solve(n): return n // 2", a="lambda n:n//2+(n==6)", b=SOUND)
    mistaken = "lambda n:n//2%7"
    ranged = CASES + "inputs: {n: {int: 0..20}}"
    return ws.problem(ranged, name="q", a=mistaken, b=SOUND, c=mistaken)


def test_verify_ranks_neither_and_says_what_settles_them(unsettled):
    done = unsettled.cli("verify", "--format", "json")
    found = json.loads(done.stdout)
    assert [r["file"] for r in found["results"] if r["rank"] or r["language_rank"]] == [
        "golf/p/b.py"
    ]
    outputs = {"golf/q/a.py": 0, "golf/q/b.py": 7, "golf/q/c.py": 0}
    assert found["problems"][1]["dispute"] == {"args": [14], "outputs": outputs}
    assert (done.returncode, found["ok"]) == (1, False)
    for form in ("text", "markdown", "github", "junit"):
        done = unsettled.cli("verify", "--format", form)
        assert done.returncode == 1
        assert "golf/p/a.py: doubted on an inferred input" in done.stdout
        assert "golfcheck add p 6" in done.stdout
        assert "golfcheck add q --expect RESULT 14" in done.stdout
        assert "golf/q/a.py, golf/q/c.py" in done.stdout
        assert "--inputs 0" in done.stdout
    failures = ElementTree.fromstring(done.stdout).iter("failure")
    assert [failure.get("type") for failure in failures] == ["doubted", "disputed"]


def test_table_counts_and_zips_neither(unsettled):
    done = unsettled.cli("table", "--format", "csv", "--zip", "out.zip")
    rows = csv.DictReader(io.StringIO(done.stdout))
    assert [row["file"] for row in rows if row["rank"] or row["points"]] == ["golf/p/b.py"]
    with zipfile.ZipFile(unsettled.root / "out.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {"p.py": SOUND.encode()}
    assert done.returncode == 1
    unsettled.write("README.md", "<!-- golfcheck table -->\n<!-- /golfcheck table -->\n")
    assert unsettled.cli("table", "--update", "README.md").returncode == 1
    assert unsettled.read("README.md").count("golf/") == 1
    golfers = unsettled.json("table", "--by", "golfer")["golfers"]
    assert {golfer["name"]: golfer["points"] for golfer in golfers} == {"b": 1000, "a": 0, "c": 0}
    done = unsettled.cli("table", "--format", "html", "--no-history")
    assert (done.returncode, done.stdout.count('data-rank="1"')) == (1, 1)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["p", "golf/p/a.py"], "it is doubted"),
        (["q", "golf/q/b.py"], "the problem is disputed"),
        (["q", "-e", "lambda n:n//2%7"], "the problem is disputed"),
    ],
)
def test_neither_is_posted_or_ranked_when_it_is_named_alone(unsettled, words, cause):
    done = unsettled.cli("post", *words)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
    found = unsettled.json("verify", *words)
    assert not found["ok"] and not any(result["rank"] for result in found["results"])


def test_a_settled_problem_is_posted_on_what_its_answers_agree(unsettled):
    unsettled.cli("add", "q", "--expect", "7", "14")
    unsettled.write("golf/q/c.py", "lambda n:n>>1")
    done = unsettled.cli("post", "q", "golf/q/b.py")
    assert done.returncode == 0
    assert "compared only against 1 other answer" in done.stdout


def test_pytest_fails_both_even_when_the_rivals_are_not_selected(unsettled):
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        "cases",
        "-k",
        "a.py",
    ]
    done = subprocess.run(command, cwd=unsettled.root, capture_output=True, text=True)
    assert "2 failed" in done.stdout and "passed" not in done.stdout
    assert "doubted on" in done.stdout and "disputed, since" in done.stdout


def test_what_is_published_holds_no_code_case_or_input_unless_that_is_asked_for(ws):
    cases = "cases: [{name: CASE_NAME, args: [70001], expect: 70002}]\n"
    answers = {
        "right": "lambda n:n+1#RIGHT_CODE",
        "wrong": "lambda n:70003",
        "raises": "lambda n:ERROR_CODE",
        "unparsed": "SYNTAX_CODE(",
        "doubted": "lambda n:n+1+(n==777)",
        "framed": "lambda n:n+HEADER_CODE",
    }
    options = "answers: {framed.py: {header: HEADER_CODE=1}}"
    ws.problem(cases + options, "def solve(n): return n + 1 # REFERENCE_CODE", **answers)
    ranged = cases + "inputs: {n: {int: 70001..70009}}"
    ws.problem(ranged, name="q", a="lambda n:n+1", b="lambda n:n+1-(n==70007)")
    ws.problem("cases: [{args: [1], BROKEN_CASE: 2}]", name="r")
    secrets = "CASE_NAME RIGHT_CODE ERROR_CODE SYNTAX_CODE HEADER_CODE REFERENCE_CODE BROKEN_CASE"
    secrets = [*secrets.split(), "70001", "70002", "70003", "70007", "[777]", "base64"]
    asked = ws.cli("table", "--format", "html", "--no-history", "--show-code").stdout
    assert [secret for secret in secrets if secret not in asked] == []
    for form in ("html", "text", "markdown", "csv"):
        published = ws.cli("table", "--format", form, "--no-history").stdout
        assert "doubted" in published
        assert [secret for secret in secrets if secret in published] == [], form


def test_a_published_claim_names_no_input_and_claims_no_more():
    slow = answer("a.py", 9, inputs=5, inferred="n: 1..4243", too_slow_on=Case((4242,)))
    doubted = answer("b.py", 9, verdict=Verdict.DOUBTED, doubt=Failure(Case((4242,)), 0))
    standings = Standings(Report((problem("p", slow, doubted),)), View())
    for published in (page(Scorecard("", standings, {})), rankings.as_csv(standings)):
        assert "4242" not in published and "4243" not in published
        assert "5 inferred" in published and "too slow on larger inputs" in published
