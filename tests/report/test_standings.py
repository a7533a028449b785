import reports
from golfcheck import Options, Report, Verdict
from golfcheck.report.rankings import as_text
from golfcheck.report.readme_table import block
from golfcheck.report.standings import Standings, View
from reports import answer


def problem(name, par=None, **sizes):
    """A negative size is that of a wrong answer. A name may end in `_js`."""
    answers = (
        answer(
            golfer.replace("_", ".") if "_" in golfer else f"{golfer}.py",
            abs(size),
            verdict=Verdict.PASS if size > 0 else Verdict.WRONG,
        )
        for golfer, size in sizes.items()
    )
    return reports.problem(name, *answers, par=par)


def standings(*problems, **view):
    return Standings(Report(problems), View(**view))


def test_a_golfer_counts_once_for_a_problem_with_the_shortest_of_all_languages():
    [ann] = standings(problem("p", ann=20, ann_js=10)).golfers()
    assert (ann.solved, ann.wins, ann.bytes, ann.points) == (1, 1, 10, 1000)


def test_tied_golfers_share_a_rank_and_half_a_point_rounds_up():
    golfers = standings(problem("p", ann=5, bob=5, cy=16, di=-1)).golfers()
    assert [(g.rank, g.name, g.points) for g in golfers] == [
        (1, "ann", 1000),
        (1, "bob", 1000),
        (3, "cy", 313),
        (4, "di", 0),
    ]


def test_problems_sort_by_what_there_is_to_gain():
    problems = (
        problem("a", ann=90),
        problem("b", 10, ann=9),
        problem("c", 10, ann=-1),
        problem("d", 10, ann=30),
    )
    for sort, order in (("par", "dbca"), ("size", "adbc"), ("name", "abcd")):
        assert "".join(p.name for p in standings(*problems, sort=sort).report.problems) == order


def test_a_problem_with_only_wrong_answers_has_no_best():
    text = as_text(standings(problem("p", ann=-1), best=True))
    assert "none passes" in text
    assert "ann" not in text


def test_the_championship_gives_2500_less_the_bytes_and_at_least_1_for_a_plain_answer():
    curried = answer("cy.py", 5, options=Options(call="curried"))
    tasks = problem("a", ann=100, bob=101), problem("b", bob=3000), reports.problem("c", curried)
    found = standings(*tasks, score="championship")
    assert [(g.name, g.points) for g in found.golfers()] == [("ann", 2400), ("bob", 2400)]
    assert found.totals() == "2 of 3 problems solved in 3,100 bytes, for 2,401 points"


def test_a_problem_stands_against_par_by_its_shortest_answer_that_has_one():
    answers = answer("ann.js", 83), answer("bob.py", 97), answer("cy.py", 99)
    found = standings(reports.problem("p", *answers, pars=(("python", 101),)))
    assert found.totals() == "1 of 1 problem solved in 83 bytes, -4 against par"
    rows = [row.split(" | ") for row in block(found, ".").split("\n")[2:5]]
    assert [(row[1], row[2], row[4]) for row in rows] == [
        ("JavaScript", "1", "**83**"),
        ("Python", "1", "97"),
        ("", "2", "99"),
    ]
