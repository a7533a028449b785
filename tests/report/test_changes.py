import random

from golfcheck import Report
from golfcheck.judge.history.scores import Change, Diff
from golfcheck.report.changes import diff_text
from reports import answer


def edit(before, after):
    bests = (answer("a.py", len(source), source=source.encode()) for source in (before, after))
    text = diff_text(Diff("HEAD", "0" * 40, (Change("p", *bests),), 0, Report(())))
    return text.split("\n\n")[1].split("\n")[1:]


def unmarked(lines, sign):
    [at] = [n for n, line in enumerate(lines) if line.startswith(sign)]
    marks = next((line for line in lines[at + 1 : at + 2] if line.startswith(" ")), "")
    return "".join(c for n, c in enumerate(lines[at]) if n > 1 and marks[n : n + 1] != "^")


def test_what_is_not_marked_is_the_same_on_both_sides():
    rng = random.Random(0)
    for _ in range(300):
        before, after = ("".join(rng.choices("ab", k=rng.randint(1, 20))) for _ in "12")
        lines = edit(before, after + "c")
        assert unmarked(lines, "-") == unmarked(lines, "+")


def test_marks_stay_under_their_characters_after_wide_and_escaped_ones():
    assert edit("🦊\ta", "🦊\tb") == ["- 🦊\\ta", "      ^", "+ 🦊\\tb", "      ^"]


def test_a_huge_answer_makes_a_short_report():
    lines = edit("a" * 300_000 + "bc" * 200_000, "a" * 300_000 + "cb" * 200_001)
    assert len(lines) < 40
    assert max(map(len, lines)) <= 80
