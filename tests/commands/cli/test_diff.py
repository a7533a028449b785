from histories import DOUBLE, commit, git, golf, shallow_clone
from installed import need_command


def test_a_shorter_answer_wins_bytes_and_the_work_tree_is_left_alone(ws):
    golf(ws.problem(DOUBLE), "lambda x: x*2")
    ws.write("golf/p/a.py", "lambda x:x*2")
    before = git(ws.root, "status", "--porcelain", "--ignored")
    done = ws.cli("diff")
    assert done.returncode == 0
    assert "- lambda x: x*2\n           ^\n+ lambda x:x*2\n" in done.stdout
    assert "1 byte won, 0 lost" in done.stdout
    assert git(ws.root, "status", "--porcelain", "--ignored") == before


def test_a_best_that_grew_since_a_revision_fails(ws):
    golf(ws.problem(DOUBLE), "lambda x:x*2", "lambda x:x * 2")
    assert ws.cli("diff").returncode == 0
    done = ws.cli("diff", "HEAD~")
    assert done.returncode == 1
    assert "0 bytes won, 2 lost" in done.stdout


def test_a_shorter_wrong_answer_is_a_loss_and_its_failure_is_shown(ws):
    golf(ws.problem(DOUBLE), "lambda x:x*2")
    ws.write("golf/p/a.py", "lambda x:6")
    done = ws.cli("diff")
    assert done.returncode == 1
    assert "golf/p/a.py: wrong" in done.stdout
    assert "0 bytes won, 0 lost; 1 problem no longer solved" in done.stdout


def test_the_old_side_is_judged_by_the_cases_of_today(ws):
    ws.problem("cases: [{args: [3], expect: 6}]", a="lambda x:6", b="lambda x: x * 2")
    commit(ws.root)
    ws.problem(DOUBLE, a="lambda x:x*2")
    found = ws.json("diff")
    [change] = found["changes"]
    assert found["ok"]
    assert change["before"] == {"file": "golf/p/b.py", "bytes": 15, "chars": 15}
    assert (change["after"]["file"], change["change"]) == ("golf/p/a.py", -3)


def test_answers_and_problems_may_come_and_go(ws):
    for name in ("kept", "dropped", "gone"):
        ws.problem(DOUBLE, name=name, a="lambda x:x*2")
    commit(ws.root)
    ws.problem(DOUBLE, name="fresh", a="lambda x:x*2")
    for file in ("golf/dropped/a.py", "golf/gone/a.py", "cases/gone.yaml"):
        (ws.root / file).unlink()
    done = ws.cli("diff")
    assert done.returncode == 1
    assert "1 problem newly solved; 1 problem no longer solved; 1 problem unchanged" in done.stdout
    assert "there is no cases/gone.yaml" in done.stderr


def test_a_renamed_answer_keeps_the_options_of_its_new_name(ws):
    cases = "cases: [{args: [5, 3], expect: 2}]\nanswers: {%s: {order: [2, 1]}}"
    golf(ws.problem(cases % "a.py"), "lambda b,a:a-b")
    (ws.root / "golf/p/a.py").rename(ws.root / "golf/p/b.py")
    found = ws.problem(cases % "b.py").json("diff")
    assert (found["ok"], found["changes"]) == (True, [])


def test_nothing_is_vouched_for_where_the_reference_fails(ws):
    golf(ws.problem("cases: [{args: [3]}]", "def solve(x): 1/0"), "lambda x:x*2")
    ws.write("golf/p/a.py", "lambda x:x * 2")
    done = ws.cli("diff")
    assert done.returncode == 1
    assert "the reference is at fault" in done.stdout


def test_a_faulty_case_file_is_an_error(ws):
    golf(ws.problem(DOUBLE), "lambda x:x*2")
    done = ws.problem("casse: []", a="lambda x:2*x").cli("diff")
    assert done.returncode == 2
    assert "cases/p.yaml:1" in done.stderr


def test_markup_in_names_and_source_stays_text_in_markdown(ws):
    file = "golf/p/<b>|`@a\x1b.py"
    golf(ws.problem(DOUBLE), "lambda x:x*2#```\x1b[2J!", file=file)
    ws.write(file, "lambda x:x*2#```\x1b[2J")
    text = ws.cli("diff", "--format", "markdown").stdout
    assert "| &lt;b&gt;\\|\\`&#64;a\\\\x1b.py" in text
    assert "````diff\n- lambda x:x*2#```\\x1b[2J!\n" in text
    assert "\x1b" not in text + ws.cli("diff").stdout


def test_outside_git_there_is_a_clear_error(ws):
    need_command("git")
    done = ws.problem(DOUBLE).cli("diff")
    assert done.returncode == 2
    assert done.stderr == "error: the workspace is not in a git repository\n"


def test_an_unknown_revision_is_named_and_a_shallow_clone_is_blamed(ws):
    golf(ws.problem(DOUBLE), "lambda x:x * 2", "lambda x:x*2")
    done = ws.cli("diff", "nowhere")
    assert (done.returncode, done.stdout) == (2, "")
    assert 'unknown revision "nowhere"; name a commit' in done.stderr
    done = ws.cli("-C", shallow_clone(ws), "diff", "HEAD~")
    assert done.returncode == 2
    assert "git fetch --unshallow" in done.stderr


def test_each_changed_answer_is_shown_on_request(ws):
    olds = {"cut": "lambda x : x * 2", "broken": "lambda x: x + x", "mended": "abs", "gone": "1"}
    commit(ws.problem(DOUBLE, best="lambda x:x*2", **olds).root)
    (ws.root / "golf/p/gone.py").unlink()
    ws.problem(
        DOUBLE, cut="lambda x: x*2", broken="str", mended="lambda x:x<<1", new="lambda x:x<<1"
    )
    assert "cut.py" not in ws.cli("diff").stdout
    done = ws.cli("diff", "--answers")
    assert [" ".join(line.split()) for line in done.stdout.splitlines()[1:6]] == [
        "p 15 wrong 3 broken.py",
        "p 16 13 -3 cut.py",
        "p wrong 1 - gone gone.py",
        "p wrong 3 13 fixed mended.py",
        "p - 13 new new.py",
    ]
    assert "+ lambda x: x*2" in done.stdout and done.returncode == 0
    broken = ws.json("diff", "--answers")["answers"][0]
    assert (broken["before"]["verdict"], broken["after"]["verdict"]) == ("pass", "wrong")
