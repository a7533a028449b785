"""A doubted answer and a disputed problem, in every format."""

import json
from xml.etree import ElementTree

from golfcheck import Case, Failure, Report, Verdict
from golfcheck.judge.results import Dispute
from golfcheck.report import ci, text
from golfcheck.report.json_report import report_json
from reports import answer, problem

DOUBT = Failure(Case((4242,), expected=1), 0)
DOUBTED = problem("p", answer("a.py", 9, verdict=Verdict.DOUBTED, doubt=DOUBT), answer("b.py", 11))
OUTPUTS = (("golf/q/a.py", 1), ("golf/q/b.py", 2), ("golf/q/c.py", 1))
DISPUTED = problem(
    "q",
    *(answer(f"{name}.py", 9, provisional=True) for name in "abc"),
    dispute=Dispute(Case((777,)), OUTPUTS),
)
REPORT = Report((DOUBTED, DISPUTED))


def test_a_report_says_what_settles_a_doubt_and_a_dispute():
    for shown in (text.markdown(REPORT), ci.junit(REPORT), ci.github(REPORT)):
        assert "golf/p/a.py: doubted on a generated input" in shown
        assert "golfcheck add p 4242" in shown
        assert "golfcheck add q --expect RESULT 777" in shown
        assert "golf/q/a.py, golf/q/c.py" in shown
        assert "--inputs 0" in shown
    assert text.summary(REPORT).endswith("2 problems: 1 failing, 1 disputed; 11 bytes; 1 doubted")
    failures = ElementTree.fromstring(ci.junit(REPORT)).iter("failure")
    assert [failure.get("type") for failure in failures] == ["doubted", "disputed"]


def test_json_has_the_dispute_and_ranks_neither():
    found = json.loads(report_json(REPORT))
    assert found["problems"][1]["dispute"] == {"args": [777], "outputs": dict(OUTPUTS)}
    assert [result["file"] for result in found["results"] if result["rank"]] == ["golf/p/b.py"]
