import os
import sys
from pathlib import Path

import pytest

from golfcheck import Options
from golfcheck.run.runtime import Runtime

CASES = "inputs: {n: {int: 0..99}}\ninclude: [more.jsonl]\ncases: [{args: [1], expect: 1}]\n"


@pytest.fixture
def judged(ws):
    ws.write("cases/more.jsonl", '{"args": [2], "expect": 2}')
    ws.problem(CASES, "solve=abs", "valid=lambda n:n<50", a="lambda n:n%50", b="int")
    assert not any(result.cached for result in ws.results().values())
    return ws


def fresh(ws, **settings):
    return {name for name, result in ws.results(**settings).items() if not result.cached}


def test_nothing_is_judged_twice(judged):
    assert fresh(judged) == fresh(judged, jobs=1) == set()
    assert "cached" in judged.cli("verify").stdout
    assert fresh(judged, cache=False) == {"p", "a", "b"}


def test_a_changed_answer_leaves_the_others_cached(judged):
    judged.write("golf/p/a.py", "lambda n:n%40")
    assert "b" not in fresh(judged)
    assert judged.verdicts() == {"a": "wrong", "b": "pass"}


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("cases/more.jsonl", '{"args": [2], "expect": 3}'),
        ("cases/p.yaml", CASES.replace("expect: 1", "expect: 0")),
        ("cases/p.py", "valid=lambda n:n<60"),
        ("reference/p.py", "solve=lambda n:n%9"),
        ("golfcheck.yaml", "languages: {python: {run: '/bin/sh {source}'}}"),
    ],
)
def test_a_change_is_seen_even_with_the_same_time_stamp(judged, file, content):
    before = (judged.root / "cases/more.jsonl").stat()
    os.utime(judged.write(file, content), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert judged.verdicts()["a"] in ("wrong", "error")


@pytest.mark.parametrize(
    "settings",
    [{"seed": 1}, {"inputs": 5}, {"sandbox": "off"}, {"options": Options(kind="function")}],
    ids=str,
)
def test_other_settings_are_judged_anew(judged, settings):
    assert {"a", "b"} <= fresh(judged, **settings)


def test_a_replaced_tool_is_seen(ws):
    tool = ws.write("tool", "#!/bin/sh\necho 1")
    tool.chmod(0o755)
    ws.write("golfcheck.yaml", "languages: {toy: {run: './tool {source}'}}")
    ws.problem("cases: [{expect: 1}]").write("golf/p.toy", "x")
    assert ws.verdicts() == {"p.toy": "pass"}
    tool.write_text("#!/bin/sh\necho 22")
    assert ws.verdicts() == {"p.toy": "wrong"}


IMPORT_HELPER = "import sys\nsys.path.insert(0, {folder!r})\nimport helper\n"


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("reference/p.py", "solve=lambda n:n*int(open({folder!r}+'/helper.py').read()[2:])"),
        ("reference/p.py", IMPORT_HELPER + "solve=lambda n:n*helper.K"),
        ("reference/p.sh", "read n;. {folder}/helper.py;echo $((n*K))"),
        ("cases/p.py", IMPORT_HELPER + "check=lambda args,_,got:got==args[0]*helper.K"),
    ],
)
def test_a_file_that_a_reference_or_hook_reads_is_never_stale(ws, monkeypatch, file, source):
    monkeypatch.setattr("sys.path", list(sys.path))
    folder = ws.write("data/helper.py", "K=2").parent
    has_hook = file.startswith("cases")
    cases = (
        "compare: custom\ncases: [{args: [3], expect: 6}]" if has_hook else "cases: [{args: [3]}]"
    )
    ws.problem(cases, a="lambda n:n*2")
    ws.write(file, source.format(folder=str(folder)))
    assert ws.verdicts() == {"a": "pass"}
    ws.write("data/helper.py", "K=3")
    assert ws.verdicts() == {"a": "wrong"}


def test_a_file_that_an_unconfined_answer_reads_is_never_stale(ws):
    data = ws.write("data", "2")
    ws.problem(
        "cases: [{expect: 2}]", reads=f"lambda:int(open({str(data)!r}).read())", a="lambda:2"
    )
    assert ws.verdicts(sandbox="off") == {"a": "pass", "reads": "pass"}
    data.write_text("3")
    results = ws.results(sandbox="off")
    assert results["reads"].verdict == "wrong" and results["a"].cached


@pytest.mark.parametrize(
    ("folder", "more", "sandbox"),
    [("toy", "", "auto"), ("lib", ", reads: [lib]", "auto"), ("lib", "", "off")],
)
def test_a_tools_own_module_is_never_stale(ws, folder, more, sandbox):
    module = ws.write(f"{folder}/inner/module.sh", "echo 1")
    ws.write("toy/toy.sh", f". {module}")
    ws.write("golfcheck.yaml", f"languages: {{toy: {{run: 'sh ./toy/toy.sh {{source}}'{more}}}}}")
    ws.problem("cases: [{expect: 1}]").write("golf/p.toy", "x")
    assert ws.verdicts(sandbox=sandbox) == {"p.toy": "pass"}
    assert ws.results(sandbox=sandbox)["p.toy"].cached == (sandbox == "auto")
    module.write_text("echo 2")
    assert ws.verdicts(sandbox=sandbox) == {"p.toy": "wrong"}


def test_a_timeout_is_not_cached(ws):
    ws.problem("limits: {time: 0.1}\ncases: [{expect: 1}]", a="while 1:0").results()
    assert fresh(ws) == {"a"}


@pytest.mark.parametrize("damage", [lambda data: data[:99], lambda d: d.replace(b"pass", b"pasz")])
def test_a_damaged_cache_is_rebuilt(judged, damage):
    [file] = filter(Path.is_file, Path(os.environ["XDG_CACHE_HOME"]).rglob("*"))
    file.write_bytes(damage(file.read_bytes()))
    assert fresh(judged) == {"p", "a", "b"}
    assert fresh(judged) == set()


def test_a_cache_that_cannot_be_written_is_done_without(judged, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(judged.root / "cases/p.yaml"))
    assert judged.verdicts() == {"a": "pass", "b": "pass"}


def test_the_input_that_failed_last_is_tried_first(ws):
    ws.problem("inputs: {n: {int: 0..999}}", "solve=abs", a="lambda n:n*(n!=777)")
    assert ws.results()["a"].inputs > 1
    ws.write("golf/p/a.py", "lambda n:n-(n==777)")
    assert ws.results()["a"].inputs == 1
    ws.write("golf/p/a.py", "int")
    assert ws.results()["a"].inputs == 1000


def test_an_interrupted_run_keeps_what_it_finished(ws):
    for name in "abc":
        ws.problem("cases: [{args: [1], expect: 1}]", name=name, **{name: "abs"})

    def interrupt(event):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ws.api.verify(on_event=interrupt)
    assert len(fresh(ws)) < 3


def test_many_answers_are_judged_a_few_at_a_time(ws, monkeypatch):
    counts, watch = [], Runtime.watch
    monkeypatch.setattr(
        Runtime, "watch", lambda r, h: counts.append(len(r._watched)) or watch(r, h)
    )
    answers = {f"a{n:02}": f"lambda n:n+(n=={n})" for n in range(40)}
    ws.problem("inputs: {n: {int: 0..19}}", "solve=lambda n:n", **answers)
    assert list(ws.verdicts(jobs=1).values()) == ["pass"] * 20 + ["wrong"] * 20
    assert max(counts) < 16


def test_many_answers_are_compared_across_their_groups(ws):
    cases = "inputs: {n: {int: 0..9}}\ncases: [{args: [1], expect: 1}]"
    ws.problem(cases, **{f"a{n}": "abs" for n in range(9)})  # so the last is alone in its group
    assert all(r.rank and r.inputs for r in ws.verify(jobs=1).results)
    ws.problem(cases, **dict.fromkeys(["a8", *(f"b{n}" for n in range(8))], "lambda n:n%7"))
    [problem] = ws.verify(jobs=1).problems
    assert [got for _, got in problem.dispute.outputs] == [7] * 8 + [0] * 9
    assert all(r.provisional and r.rank is None for r in problem.results)
