"""What is read from git, as `diff`, `post` and the page's charts show it."""

import re

import pytest

from histories import DOUBLE, commit, git, golf


def sized(*sizes):
    """Right answers of these sizes."""
    return ["lambda x:x*2".ljust(size) for size in sizes]


def charts(ws, **how):
    """The bests that each chart of the page passes through."""
    page = ws.cli("table", "--format", "html", **how).stdout
    return re.findall(r'aria-label="Best over time: (.*?)"', page)


def struck_out(ws, file="golf/p/a.py", **how):
    return list(map(int, re.findall(r"<s>(\d+)</s>", ws.cli("post", "p", file, **how).stdout)))


def test_a_commit_has_the_answers_that_its_work_tree_had(ws):
    answers = ["golf/p/a.py", "golf/p/é\n\t :b.py", "golf/q.py"]
    others = ["golf/p/notes.md", "golf/p/.hidden.py", "golf/p/deep/c.py"]
    ws.problem(DOUBLE).write("cases/q.yaml", DOUBLE)
    for file in answers + others:
        ws.write(file, b"\xff\r\n\0")
    ws.write("golf/p/huge.py", b"#" * (2**20 + 1))
    (ws.root / "golf/p/link.py").symlink_to("a.py")
    commit(ws.root)
    git(ws.root, "rm", "-r", "golf")
    before = [change["before"] for change in ws.json("diff", "--answers")["answers"]]
    assert [(old["file"], old["bytes"]) for old in before] == [(file, 4) for file in answers]


def test_a_chart_follows_edits_removals_and_merges(ws):
    golf(ws.problem(DOUBLE), *sized(20))
    git(ws.root, "switch", "--create", "side")
    golf(ws, *sized(13, 16), file="golf/p/b.py")
    git(ws.root, "switch", "main")
    golf(ws, *sized(18))
    git(ws.root, "merge", "side", "--message", "Merge")
    (ws.root / "golf/p/b.py").unlink()
    commit(ws.root)
    assert charts(ws) == ["20, 18, 16, 18"]


def test_each_language_has_its_own_chart_in_which_a_best_can_be_lost(ws):
    golf(ws.problem(DOUBLE), "read x;echo $[x*2] ", "read x;echo $[x*2]", file="golf/p/b.sh")
    golf(ws, "lambda x:x*2", "lambda x:x+3", "lambda x: x*2")
    assert sorted(charts(ws)) == ["12, none, 13", "19, 18"]


def test_a_file_is_followed_through_a_rename_but_not_into_what_it_copies(ws):
    golf(ws.problem(DOUBLE), *sized(20, 18), file="golf/p.py")
    (ws.root / "golf/p.py").unlink()
    golf(ws, *sized(18, 16))
    golf(ws, *sized(16), file="golf/p/copy.py")
    assert struck_out(ws) == [20, 18]
    assert struck_out(ws, "golf/p/copy.py") == []


def test_the_workspace_may_be_a_subfolder_even_in_a_hook(ws):
    inner, outer, present = sized(20, 30, 12)
    ws.problem(DOUBLE, a=inner).write("../golf/p/a.py", outer)
    commit(ws.root.parent)
    ws.write("golf/p/a.py", present)
    in_a_hook = {"GIT_DIR": str(ws.root.parent / ".git")}
    assert ws.json("diff", env=in_a_hook)["changes"][0]["before"]["bytes"] == 20
    assert struck_out(ws, env=in_a_hook) == [20]


def test_the_settings_of_a_user_do_not_change_what_is_read(ws):
    golf(ws.problem(DOUBLE), *sized(20, 12))
    for setting in ("log.showRoot=false", "color.ui=always", "log.follow=true", "core.abbrev=5",
                    "log.decorate=full", "diff.renames=copies", "log.diffMerges=cc"):  # fmt: skip
        git(ws.root, "config", *setting.split("="))
    assert charts(ws) == ["20, 12"]
    assert struck_out(ws) == [20]


def test_a_history_of_many_problems_takes_five_git_processes(ws, tmp_path):
    for source in sized(16, 14, 12):
        for name in "pqr":
            ws.problem(DOUBLE, name=name, a=source)
        commit(ws.root)
    assert charts(ws, env={"GIT_TRACE": str(tmp_path / "trace")}) == ["16, 14, 12"] * 3
    assert (tmp_path / "trace").read_text().count("built-in: git") == 5


def test_a_repository_with_no_commits_has_no_past(ws):
    git(ws.problem(DOUBLE, a="lambda x:x*2").root, "init")
    done = ws.cli("post", "p", "golf/p/a.py")
    assert done.stdout.startswith("# Python 3, 12 bytes") and not done.stderr
    assert "no commits yet" in ws.cli("diff").stderr


@pytest.mark.parametrize("revision", ["--all", "^HEAD", "HEAD..HEAD", "HEAD:golf", ""])
def test_what_is_not_one_commit_is_an_unknown_revision(ws, revision):
    golf(ws, "one")
    assert "unknown revision" in ws.cli("diff", "--", revision).stderr


def test_the_lack_of_git_is_named(ws):
    assert "git is not installed" in ws.cli("diff", env={"PATH": str(ws.root)}).stderr
