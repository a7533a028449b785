"""The byte table, as a terminal and a pipe get it."""

import json

import pytest

from golfcheck import Case, Failure, Options, Report, Verdict
from golfcheck.report import ci, text
from golfcheck.report.json_report import report_json
from golfcheck.report.screen import Screen
from reports import answer, problem

LONG = "a_name_that_goes_on_and_on_and_on_for_far_longer_than_any_should.py"
SIMON = problem(
    "simon",
    answer("solve.py", 800, role="reference", inputs=44, range_size=601),
    answer("ann.js", 83),
    answer("bob.py", 97, previous_bytes=99),
    answer("cy.py", 101),
    par=101,
    pars=(("python", 101),),
)


def lines(*problems, width=None):
    return text.summary(Report(problems), Screen(width=width)).split("\n")


def test_answers_compete_within_their_language_and_the_best_of_all_is_marked():
    assert lines(SIMON, width=80) == [
        "verdict  bytes  change  par   #  answer  tried                   of ref",
        "simon in JavaScript",
        "  pass      83               *1  ann.js  written cases only (2)     10%",
        "simon in Python, par 101",
        "  pass      97      -2   -4   1  bob.py  written cases only (2)     12%",
        "  pass     101            0   2  cy.py   written cases only (2)     13%",
        "",
        "The reference passes. * marks a problem's best in any language.",
        "1 problem: 1 solved; 83 bytes",
    ]


def test_the_json_has_both_ranks_and_both_pars():
    results = json.loads(report_json(Report((SIMON,))))["results"][1:]
    keys = ("rank", "par", "language_rank", "language_par")
    assert [[result[key] for key in keys] for result in results] == [
        [1, 101, 1, None],
        [2, 101, 1, 101],
        [3, 101, 2, 101],
    ]


def test_a_column_appears_when_it_says_something():
    assert lines(problem("p", answer("a.py", 9)))[0].split() == [
        "verdict",
        "bytes",
        "answer",
        "tried",
    ]
    telling = problem("p", answer("a.py", 9, chars=7, seconds=2.5), answer("b.py", 10))
    assert " ".join(lines(telling)[0].split()) == "verdict bytes chars # answer tried time"


def test_a_reference_gets_a_row_only_if_it_needs_a_look():
    failure = Failure(Case((1,), expected=2), 3)
    faulty = answer("bad.py", 50, role="reference", verdict=Verdict.WRONG, failure=failure)
    shown = "\n".join(lines(problem("p", answer("good.py", 60, role="reference"), faulty)))
    assert "reference/bad.py" in shown and "good.py" not in shown
    assert "1 reference passes." in shown and "unanswered" in shown


def test_a_contest_takes_one_line_for_each_problem():
    tasks = [problem(f"task{n}", answer("ann.py", 10 + n)) for n in (1, 2)]
    assert [line.split()[:3] for line in lines(*tasks, problem("task3"))[1:4]] == [
        ["pass", "11", "task1/ann.py"],
        ["pass", "12", "task2/ann.py"],
        ["unanswered", "task3"],
    ]


def test_wide_and_combining_characters_keep_the_columns_in_line():
    names = {"日本.py": 7, "🦊.py": 5, "e\u0301.py": 4, "plain.py": 8}
    rows = lines(problem("p", *(answer(name, 9) for name in names)))[1:5]
    for name, width in names.items():
        assert any(f"{name}{' ' * (8 - width)}  written" in row for row in rows)


@pytest.mark.parametrize("width", [44, 60, 80])
def test_a_terminal_gets_all_of_it_within_its_width_and_a_pipe_gets_whole_lines(width):
    note = "this note " * 20 + "ends"
    crowded = problem("p", answer(LONG, 9, notes=(note,), options=Options(call="curried")))
    fitted = lines(SIMON, crowded, width=width)
    assert max(map(len, fitted)) <= width
    assert "".join(fitted).count("note") == 21
    whole = "\n".join(lines(SIMON, crowded))
    assert note in whole and f"{LONG}  written cases only (2)" in whole


def test_github_gets_ten_annotations_of_a_level_and_the_last_lists_the_rest():
    wrong = {"verdict": Verdict.WRONG, "failure": Failure(Case((1,), expected=2), 3)}
    for count, listed in ((10, 0), (11, 2), (25, 16)):
        answers = [answer(f"a{n:02}.py", 9, **wrong) for n in range(count)]
        unrun = answer("b.husk", 1, verdict=Verdict.UNVERIFIED)
        log = ci.github(Report((problem("p", *answers, unrun),)))
        errors = [line for line in log.split("\n") if line.startswith("::error")]
        assert len(errors) == 10 and log.count("::warning") == 1
        assert all(answer.file in "".join(errors) for answer in answers)
        assert (f"{listed} more errors" in errors[-1]) == bool(listed)
        assert log.split("::stop-commands::")[1].count("expected  2") == count


def test_the_answers_of_a_thread_in_many_languages_are_in_one_ranking():
    sizes = {"a.py": 30, "b.rb": 20, "c.js": 25, "d.pl": 10, "e.c": 50, "f.py": 22}
    unrun = [
        answer(name, 3, verdict=Verdict.UNVERIFIED, cases=0, notes=(f"install {name}",))
        for name in ("g.jelly", "h.hs", "i.lua", "j.php")
    ]
    thread = problem("p", *(answer(name, size) for name, size in sizes.items()), *unrun)
    shown = lines(thread, width=80)
    assert [line.split()[2:5] for line in shown[1:4]] == [
        ["*1", "d.pl", "Perl"],
        ["2", "b.rb", "Ruby"],
        ["3", "f.py", "Python"],
    ]
    assert [line for line in shown if line.startswith("note")] == [
        "note: these cannot run here: Jelly, Haskell, Lua, PHP; verify one alone to see"
    ]
    assert text.markdown(Report((thread,))).count("| Python ") == 2


def test_a_note_that_many_answers_share_is_given_once():
    results = [answer(f"{n}.py", 9, notes=("it ends in a newline",)) for n in range(50)]
    assert text.notes(results) == ["0.py and 49 more: it ends in a newline"]
