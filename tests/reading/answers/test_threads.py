"""Answers as they are posted, through the API and the command line."""

import base64
import html
import zlib

import pytest

import golfcheck
from installed import need_command

QUESTION = "Double a number.\n\nTest cases\n\n1 -> 2\n2 -> 4\n7 -> 14\n\n"
POSTS = [
    ("Python 3", "~~14~~ 12 bytes", "lambda n:n*2"),
    ("Python", "18 bytes", "def f(n):\n return n<<1"),
    ("Python 3", "12 bytes", "lambda n:n+2"),
    ("Made Up (v2)", "2 bytes", "<&"),
]
ROWS = {
    "#1": ("python", "pass", 12, 12),
    "#2": ("python", "pass", 22, 18),
    "#3": ("python", "wrong", 12, 12),
    "#4": ("Made Up", "unverified", 2, 2),
}


def as_fenced(language, size, code):
    return f"# [{language}](https://example.org), {size}\n\nTakes n.\n\n```\n{code}\n```\n\n"


def as_indented(language, size, code):
    indented = code.replace("\n", "\n    ")
    return f"#{language}, {size}\n    {indented}\n\n### Explanation\n\n    twice n\n\n"


def as_html(language, size, code):
    size = size.replace("~~14~~", "<s>14</s>")
    return f"<h1>{language}, {size}</h1>\n<pre><code>{html.escape(code)}\n</code></pre>\n"


def as_copied(language, size, code):
    body = f"Thanks to a reader for this idea.\n{code}\nTry it online!\n\nShare\nFollow\n"
    return f"7\n{language}, {size.replace('~', '')}\n{body}"


def thread(style=as_fenced, posts=POSTS):
    return "".join(style(*post) for post in posts)


def rows(report):
    return {
        result.file[result.file.index("#") :]: (
            result.language,
            result.verdict,
            result.bytes,
            result.claimed_bytes,
        )
        for result in report.results
    }


@pytest.fixture
def here(here):
    here.write("tests.txt", QUESTION)
    here.write("thread.txt", QUESTION + thread(as_copied))
    return here


def judged(here, text, file="answers.md"):
    here.write(file, text)
    return golfcheck.open_challenge("tests.txt").verify(file)


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("a.md", thread(as_fenced)),
        ("a.md", thread(as_indented).replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.html", thread(as_html)),
        ("a.html", "<html><body>" + thread(as_html).replace(">\n", ">") + "</body></html>"),
        ("a.txt", thread(as_copied).replace(" ", "\xa0").encode("utf-16")),
    ],
    ids=["fenced", "indented", "api", "one line", "copied"],
)
def test_every_way_of_saving_answers_gives_the_same_rows(here, file, content):
    assert rows(judged(here, content, file)) == ROWS


def test_a_thread_is_its_question_and_its_answers(here):
    table = here.cli("verify", "thread.txt").stdout
    assert "3 cases" in table and "claimed" in table and "thread.txt#4" in table
    results = here.json("verify", "-", stdin=here.read("thread.txt"))["results"]
    assert {r["file"]: r["rank"] for r in results} == {"-#1": 1, "-#2": 2, "-#3": None, "-#4": None}


def test_an_argument_that_the_question_states_once_reaches_its_answers(here):
    question = (
        "Say whether a word starts with AB.\n\nTruthy\n\n• ABC\n• AB\n\nFalsy\n\n• BA\n• A\n\n"
    )
    posts = [
        ("Python 3", "26 bytes", "lambda p,s:s.startswith(p)"),
        ("Python 3", "19 bytes", "lambda p,s:p[0]in s"),
    ]
    here.write("t.txt", question + thread(as_copied, posts))
    results = here.json("verify", "t.txt", "--given", "AB")["results"]
    assert [(r["verdict"], r["bytes"]) for r in results] == [("pass", 26), ("wrong", 19)]


def test_a_post_is_judged_against_a_problem_of_the_workspace(ws):
    ws.problem("cases: [{args: [7], expect: 14}]", own="lambda n:14")
    assert rows(ws.verify("p", ws.write("thread.html", thread(as_html)))) == ROWS


def test_a_language_that_cannot_run_fails_the_run_only_if_its_answer_was_asked_for(here):
    assert judged(here, thread(posts=[POSTS[0], POSTS[3]])).ok
    assert not golfcheck.open_challenge("tests.txt").verify("answers.md#2").ok


def test_a_changed_heading_is_judged_again(here):
    assert rows(judged(here, as_fenced("Python", "12 bytes", "lambda n:n*2")))["#1"][3] == 12
    assert rows(judged(here, as_fenced("Python", "11 bytes", "lambda n:n*2")))["#1"][3] == 11
    assert not judged(here, as_fenced("Husk", "12 bytes", "lambda n:n*2")).ok


def test_an_answer_that_cannot_be_read_does_not_stop_the_others(here):
    text = (
        "Answer 1\n\nI have not golfed mine yet.\n\n"
        "Answer 2\n\n<h1>Ruby, 9 bytes</h1>\n<p>Deleted.</p>\n\n"
        "Answer 3\n\nPython 3, 12 bytes\n\nlambda n:n*2\n"
    )
    report = judged(here, text, "a.txt")
    assert [rows(report)[n][1] for n in ("#1", "#2", "#3")] == ["unverified", "unverified", "pass"]
    assert "a.txt:1: answer 1: it has no heading" in str(report.errors[0])
    assert "a.txt:7: answer 2: there is no code" in str(report.errors[1])


def test_an_old_heading_with_no_unit_starts_an_answer_in_copied_text(here):
    posts = [("Python 3", "12", "lambda n:n*2"), ("Python", "12", "lambda n:n+2")]
    here.write("a.txt", QUESTION + thread(as_copied, [POSTS[0], *posts]))
    here.write("b.txt", "Python 3, 12\n\nlambda n:n*2\n")
    assert [c["bytes"] for c in here.json("count", "a.txt", "b.txt")["results"]] == [12] * 4


def test_a_page_with_no_answer_says_what_a_heading_looks_like(here):
    [error] = judged(here, "# Notes\n\n    lambda n:n*2\n").errors
    assert '"Python 3, 42 bytes"' in str(error)


def tio_link(code):
    packed = zlib.compress(b"python3\xff\xff" + code.encode() + b"\xff\xff", wbits=-15)
    return "https://tio.run/##" + base64.b64encode(packed).decode().replace("+", "@").rstrip("=")


@pytest.mark.parametrize(
    ("post", "size"),
    [
        (as_fenced("Python", "12 bytes", "f=lambda n:n*2"), 12),
        (as_fenced("Python", "14 bytes", "f=lambda n:n*2"), 14),
        (as_fenced("Python", "23 bytes", "f=lambda n:n and 2+f(n-1)"), 25),
        (as_fenced("Python", "22 bytes", "import os\nf=lambda n:n*2"), 22),
        (as_fenced("Haskell", "4 bytes", "f=(*2)"), 4),
        (as_fenced("Python", "12 bytes", "lambda n:n*2\n\n# to test it, call it"), 12),
        (as_fenced("Python", "21 bytes", "def f(n):\n    return n*2"), 21),
        (as_fenced("Python", "5 bytes", "'a'*2") + "Or:\n\n    'aa'*1\n", 5),
        ("# Python, 4 bytes\n\nGiven\n\n    n = 1\n\nit is\n\n    n*22\n", 4),
        (as_fenced("Python", "3 bytes", "''") + "[Try it](" + tio_link("'\x01'") + ")", 3),
        (as_fenced("Python", "3 bytes", "''") + "[Try it](" + tio_link("123") + ")", 2),
        (as_fenced("Jelly", "2 bytes", "Ḥ¹"), 2),
        (as_fenced("Vyxal 3", "3 bytes", "ᵃ+ᵇ"), 3),
        (as_fenced("APL", "3 bytes", "f←2∘×"), 3),
        (as_fenced("APL", "6 bytes", "2∘×"), 6),
        (as_fenced("Ruby", "5 bytes", "p'×'*2"), 7),
        (as_fenced("Japt", "2 bytes", "*2  # twice\n*   # times"), 2),
        (as_fenced("x86", "4 bytes", "00000000: 8d04 3fc3  ..?."), 4),
        (as_fenced("x86", "5 bytes", "0:  8d 04 3f   lea\n3:  90   nop\n4:  c3   ret"), 5),
        (as_fenced("Jelly", "1 byte", "12"), 2),
        (as_fenced("Python", "21 bytes", "def f(n): \n return n*2 "), 21),
        (as_fenced("Python", "15 bytes", "lambda n:re.I*n\nimport re"), 25),
        ("Python 3, 14 bytes\n\nf=lambda n:n*2\nprint(f(3))\n", 14),
        (as_fenced("Python", "12 bytes", "f=lambda n:n*2\nprint(f(3))"), 12),
        (as_fenced("Python", "21 bytes", "def f(n):\n return n*2\nimport sys\nprint(f(3))"), 21),
        ("<h1>Wolfram, 3</h1><pre>2#&amp;</pre>", 3),
        (as_fenced("Perl", "5 + 1 = 6 bytes", "perl -pe '$_*=2'"), 5),
        ("**Ruby, 8**\n\n`->n{n*2}`\n", 8),
        ("Python 3, 25 bytes\n\nimport os\n\nlambda n:n*2+0\n\nIt has a blank line.\n", 25),
        ("Python 3, 12 bytes\n\nWorks on n.\n\nlambda n:n+n+0\n\nTry it online!\n", 14),
        ("# Ruby, 3 bytes\n# Ruby, 4 bytes\n\n    p 12\n\nor\n\n    p 1\n", 3),
    ],
)
def test_what_is_counted_is_the_code_that_the_author_meant(here, post, size):
    here.write("a.md", post)
    assert golfcheck.count("a.md#1").bytes == size


@pytest.mark.parametrize(
    "remark",
    [
        "Python 2 would save 3 bytes",
        "In Ruby, it is 20 bytes.",
        "## Old version, 20 bytes",
        "## Explanation",
        "-2 bytes thanks to a reader",
    ],
)
def test_a_remark_on_sizes_is_no_answer(here, remark):
    here.write("a.md", as_fenced(*POSTS[0]) + f"{remark}\n\n    lambda n:n+n\n")
    assert golfcheck.count("a.md").bytes == 12


def test_a_code_page_that_only_the_heading_vouches_for_is_noted_and_wins_no_rank(here):
    [result] = judged(here, as_fenced("Uiua", "2 bytes", "×2")).results
    assert (result.bytes, result.rank) == (2, None)
    assert any("not checked; 3 in UTF-8" in note for note in result.notes)


def test_flags_come_from_the_heading(here):
    need_command("perl")
    headings = ["Perl 5 `-p`, 5 bytes", "Perl 5 -pl, 5 bytes", "Perl, 5 + 1 (-p) = 6 bytes"]
    report = judged(here, "".join(f"# {heading}\n\n    $_*=2\n\n" for heading in headings))
    assert report.ok and [r.options.tool_flags for r in report.results] == ["-p", "-pl", "-p"]


def test_an_answer_is_not_blamed_for_a_library_that_is_missing(here):
    posts = [
        ("Python + nosuch", "20 bytes", "from nosuch import f"),
        ("Python + math", "14 bytes", "lambda n:n*2%8"),
        ("Python + math", "19 bytes", "lambda n:n*2+0%(n-7)"),
        ("Python", "20 bytes", "from nosuch import f"),
    ]
    found = rows(judged(here, thread(posts=posts)))
    assert [found[f"#{n}"][1] for n in "1234"] == ["unverified", "wrong", "error", "error"]


def test_a_post_may_be_piped_in_while_python_with_a_heading_for_a_comment_stays_code(here):
    [posted] = here.json("verify", "tests.txt", "-", stdin=as_copied(*POSTS[0]))["results"]
    assert (posted["file"], posted["verdict"], posted["bytes"]) == ("-#1", "pass", 12)
    code = "# Python 3, 12 bytes\nlambda n:n*2"
    assert here.json("count", "-", stdin=code)["results"][0]["bytes"] == len(code)


def test_a_python_that_is_not_installed_gives_way_to_one_that_is(here):
    [result] = judged(here, as_fenced("Python 3.99", "12 bytes", "lambda n:n*2")).results
    assert result.verdict == "pass" and result.python.startswith("3.")


def test_an_answer_headed_python_3_must_be_python_3(here):
    assert not judged(here, as_fenced("Python 3", "15 bytes", "print input()*2")).ok


def test_a_heading_stays_text_and_names_no_program(here):
    here.write("tool", "#!/bin/sh\ntouch ran\n").chmod(0o755)
    titles = ["Python ./tool", "Python 3 `-X;./tool`", "X\x1b[2J$(./tool)", "Ruby `-\x1b[2J`"]
    here.write("a.md", "".join(as_fenced(title, "1 byte", "1") for title in titles))
    done = here.cli("verify", "tests.txt", "a.md")
    assert "a.md#4" in done.stdout and "\x1b" not in done.stdout + done.stderr
    assert not (here.root / "ran").exists()


def test_other_commands_take_one_answer_of_a_thread(here):
    assert here.cli("run", "thread.txt", "thread.txt#3", "7").returncode == 1
    assert "# Python 3" in here.cli("post", "thread.txt#1").stdout
    assert "name one, as in thread.txt#1" in here.cli("post", "tests.txt", "thread.txt").stderr
    assert here.cli("pack", "thread.txt#2").stdout == POSTS[1][2]
    counts = here.json("count", "thread.txt")["results"]
    assert [count["bytes"] for count in counts] == [12, 22, 12, 2]
    assert counts[1]["notes"] == ["its heading claims 18"]
    with pytest.raises(golfcheck.GolfcheckError, match="there is no answer 5; it has 4"):
        golfcheck.count("thread.txt#5")


def test_a_thread_is_kept_with_each_answer_as_a_file(here):
    others = [("Perl 5 `-p`", "5 bytes", "$_*=2"), ("C#", "6 bytes", "n=>n*2")]
    here.write("t.md", QUESTION + thread(posts=[POSTS[0], *others]))
    assert here.cli("new", "double", "--from", "t.md").returncode == 0
    results = {r.file.removeprefix("golf/double/"): r for r in here.verify().results}
    assert results.keys() == {"t_1.py", "t_2.pl", "t_3.txt"}
    assert results["t_1.py"].verdict == "pass" and results["t_1.py"].source == b"lambda n:n*2"
    assert results["t_2.pl"].options.tool_flags == "-p"


def test_post_leaves_out_a_final_newline_unless_the_answer_needs_it(here):
    here.write("a.py", "lambda n:n*2\r\n")
    assert ", 12 bytes" in here.cli("post", "tests.txt", "a.py").stdout
    here.write("q.py", "s='s=%r;print(s%%s)';print(s%s)\n")
    assert ", 32 bytes" in here.cli("post", "--compare", "quine", "q.py").stdout


@pytest.mark.parametrize(
    ("post", "size"),
    [
        ("# JavaScript, 6 bytes\n\n    f=\n\n    n=>n*2\n\n    console.log(f(3))\n", 6),
        ("# Perl, 6 bytes\n\nIncludes +1 for `-p`\n\n    $_*=2\n", 5),
        ("Perl, 5 + 1 = 6 bytes\n$_*=2\nRun with -p.\n", 5),
        ("# Perl, 7 bytes\n\n    say<>*2\n\nIt would be no shorter with `-p`.\n", 7),
        (
            "# Python, 12 bytes\n\n    lambda n:n*2\n\n## Ungolfed, 5 bytes\n\n    twice\n",
            12,
        ),
        (
            "Python, 14 bytes\nlambda n:n*2+0\nShare\nFollow\n"
            "Python 3, 12 bytes: lambda n:n*2 \u2013 \n"
            "Ann\n CommentedJan 3, 2021 at 11:00\nAdd a comment\n",
            14,
        ),
    ],
)
def test_what_stands_around_the_code_is_read_as_a_golfer_would(here, post, size):
    need_command("node" if "JavaScript" in post else "perl")
    assert [(r.verdict, r.bytes) for r in judged(here, post).results] == [("pass", size)]


def test_the_askers_badges_are_no_part_of_the_question(here):
    footer = "Share\nImprove this question\nFollow\nBob\n12.3k22 gold badges3131 silver badges\n\n"
    here.write("thread.txt", QUESTION + footer + thread(as_copied, POSTS[:1]))
    assert "confirmed by thread.txt#1" in here.cli("verify", "thread.txt").stdout
