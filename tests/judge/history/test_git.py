import pytest

from golfcheck import GolfcheckError
from golfcheck.judge.history.git import History, Version
from golfcheck.problem.workspace.layout import Layout
from histories import DOUBLE, commit, git, golf


def history(ws):
    return History(Layout(ws.root))


def sources(snapshots):
    return [sorted(version.source for version in snapshot.answers) for snapshot in snapshots]


def test_a_commit_has_the_answers_that_its_work_tree_had(ws):
    ws.problem(DOUBLE).write("cases/q.yaml", DOUBLE)
    for name in ("p/a.py", "p/é\n\t :b.py", "q.py", "p/notes.md", "p/.hidden.py", "p/deep/c.py"):
        ws.write(f"golf/{name}", b"\xff\r\n\0" + name.encode())
    layout = Layout(ws.root)
    present = {Version(p, f, layout.source(f)) for p in "pq" for f in layout.files(p, "golf")}
    head = commit(ws.root)
    assert len(present) == 3
    assert set(history(ws).answers_at(head)) == present


def test_links_and_files_over_the_size_limit_are_no_answers(ws):
    ws.write("golf/p/huge.py", b"#" * (2**20 + 1))
    (ws.root / "golf/p/link.py").symlink_to("huge.py")
    head = commit(ws.root)
    assert history(ws).answers_at(head) == []
    assert sources(history(ws).snapshots(["p"])["p"]) == [[]]


def test_snapshots_follow_edits_removals_and_merges(ws):
    golf(ws, "first")
    git(ws.root, "switch", "--create", "side")
    golf(ws, "draft", "merged", file="golf/p/b.py")
    git(ws.root, "switch", "main")
    golf(ws, "second")
    golf(ws, "other", file="golf/q.py")
    git(ws.root, "merge", "side", "--message", "Merge")
    (ws.root / "golf/p/a.py").unlink()
    commit(ws.root)
    found = history(ws).snapshots(["p"])
    assert sources(found["p"]) == [[b"first"], [b"second"], [b"merged", b"second"], [b"merged"]]


def test_a_file_is_followed_through_a_rename_but_not_into_what_it_copies(ws):
    golf(ws, "one", "two", file="golf/p.py")
    (ws.root / "golf/p.py").unlink()
    golf(ws, "two", "three")
    golf(ws, "three", file="golf/p/copy.py")
    assert history(ws).contents("golf/p/a.py") == [b"one", b"two", b"two", b"three"]
    assert history(ws).contents("golf/p/copy.py") == [b"three"]


def test_the_workspace_may_be_a_subfolder_even_in_a_hook(ws, monkeypatch):
    ws.write("golf/p/a.py", "inner")
    ws.write("../golf/p/a.py", "outer")
    head = commit(ws.root.parent)
    monkeypatch.setenv("GIT_DIR", str(ws.root.parent / ".git"))
    assert history(ws).answers_at(head) == [Version("p", "golf/p/a.py", b"inner")]
    assert sources(history(ws).snapshots(["p"])["p"]) == [[b"inner"]]


def test_the_settings_of_a_user_do_not_change_what_is_read(ws):
    golf(ws, "one", "two")
    for setting in ("log.showRoot=false", "color.ui=always", "log.follow=true", "core.abbrev=5",
                    "log.decorate=full", "diff.renames=copies", "log.diffMerges=cc"):  # fmt: skip
        git(ws.root, "config", *setting.split("="))
    assert sources(history(ws).snapshots(["p"])["p"]) == [[b"one"], [b"two"]]
    assert history(ws).contents("golf/p/a.py") == [b"one", b"two"]


def test_a_long_history_of_many_problems_takes_five_git_processes(ws, tmp_path, monkeypatch):
    names = [f"p{number}" for number in range(100)]
    for step in range(4):
        for name in names:
            ws.write(f"golf/{name}.py", f"{name} {step}")
        commit(ws.root)
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    found = history(ws).snapshots(names)
    assert [len(found[name]) for name in names] == [4] * 100
    assert (tmp_path / "trace").read_text().count("built-in: git") == 5


def test_a_repository_with_no_commits_has_no_past(ws):
    git(ws.root, "init")
    assert history(ws).snapshots(["p"]) == {"p": []}
    with pytest.raises(GolfcheckError, match="no commits yet"):
        history(ws).commit("HEAD")


@pytest.mark.parametrize("revision", ["nowhere", "--all", "^HEAD", "HEAD..HEAD", "HEAD:golf", ""])
def test_what_is_not_one_commit_is_an_unknown_revision(ws, revision):
    golf(ws, "one")
    with pytest.raises(GolfcheckError, match="unknown revision"):
        history(ws).commit(revision)


def test_the_lack_of_git_is_named(ws, monkeypatch):
    monkeypatch.setenv("PATH", str(ws.root))
    with pytest.raises(GolfcheckError, match="git is not installed"):
        history(ws)
