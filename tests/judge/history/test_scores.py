from golfcheck import ProblemReport, Settings
from golfcheck.judge.history.scores import EarlierScores
from golfcheck.problem.workspace.layout import Layout
from histories import DOUBLE, golf


def milestones(ws):
    """The sizes by language, and the report of each run that it took to find them."""
    events = []
    scores = EarlierScores(Layout(ws.root), Settings(), events.append)
    found = scores.milestones(ws.verify())["p"]
    sizes = {language: [step.size for step in steps] for language, steps in found.items()}
    return sizes, [event for event in events if isinstance(event, ProblemReport)]


def test_all_versions_of_an_answer_are_judged_in_one_run_and_stay_in_the_cache(ws):
    golf(ws.problem(DOUBLE), *("lambda x:x*2" + " " * n for n in reversed(range(40))))
    sizes, [run] = milestones(ws)
    assert sizes == {"python": list(range(51, 11, -1))}
    assert len(run.answers) == 39
    again, [run] = milestones(ws)
    assert again == sizes and all(result.cached for result in run.results)
    assert ws.results()["a"].previous_bytes is None
