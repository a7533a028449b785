"""What a guessed reading does to verdicts, to reports and to what is stored."""

import os
import pty
import subprocess
import sys

import pytest

import golfcheck

TASK = "Your program must double the number that it is given.\n\nTest cases\n"
POST = TASK + "1 -> 2\n2 -> 4\n# 5 -> 10\n3 -> 6 (or 7 if zero-indexed)\n4 -> 8\n"
COLUMNS = "7 3 1\n9 4 1\n8 4 0\n5 2 1\n"  # two arguments, or a quotient and a remainder
RIGHT = "lambda n:2*n"
NEARLY = "lambda n:2*n%8"
FAR_OFF = "lambda n:n+1"


def verdicts(text, *code, **flags):
    report = golfcheck.open_challenge(text=text, **flags).verify(code=code)
    assert not report.errors
    by_source = {result.source.decode(): result.verdict for result in report.results}
    return [by_source[source] for source in code]


def test_a_guess_is_shown_beside_its_lines_before_the_verdicts(here):
    here.write("post.txt", POST)
    done = here.cli("verify", "post.txt", "-e", FAR_OFF)
    reading, failure, *_ = done.stdout.split("\n\n")
    rows = [" ".join(line.split()) for line in reading.split("\n")]
    assert "guessed" in rows[1] and "confirmed" not in rows[1]
    assert "7 3 -> 6 (or 7 if zero-indexed) 3 -> 6" in rows
    assert rows[-2:] == ["6 # 5 -> 10 left out", "7 (or 7 if zero-indexed) left out"]
    assert "unverified" in failure and "the reading or the form may be at fault" in failure
    assert done.returncode == 1

    read = here.json("verify", "post.txt", "-e", RIGHT)["problems"][0]["read"]
    assert (read["guessed"], read["ignored"], read["confirmed_by"]) == (True, [6, 7], "-e")
    assert read["cases"][2] == {"line": 7, "args": [3], "expect": 6}


def test_chosen_lines_are_read_exactly_and_blame_as_usual(here):
    here.write("post.txt", POST)
    done = here.cli("verify", "post.txt", "--lines", "4-5,8", "-e", FAR_OFF)
    assert done.stdout.startswith("3 cases: (int) -> int\nThe reading is exact.\n")
    assert "wrong on the case at post.txt:5" in done.stdout and "--lines 4-5,8" in done.stdout


def test_only_a_confirmed_guess_blames_an_answer_that_fits_few_cases(here):
    broken = "lambda n:2*"
    assert verdicts(POST, FAR_OFF, NEARLY, broken) == ["unverified", "wrong", "error"]
    assert verdicts(POST, FAR_OFF, RIGHT) == ["wrong", "pass"]
    assert verdicts(POST, FAR_OFF) == ["unverified"]  # and not what the last run left in the cache
    assert verdicts(POST, FAR_OFF, accept=True) == ["wrong"]
    here.write("ref.py", RIGHT)
    assert verdicts(POST, FAR_OFF, references=["ref.py"]) == ["wrong"]


def test_fitting_as_a_constant_would_is_no_ground_for_blame(here):
    text = TASK + "2 -> true\n4 -> true\n6 -> true\n3 -> false\n5 -> false\n"
    assert verdicts(text, "lambda a:lambda b:0", "lambda n:n!=3") == ["unverified", "wrong"]


def test_no_solution_confirms_a_reading_that_lost_a_case(here):
    text = TASK + "1 -> 2\n2 -> 4\n3 6\n4 -> 8\n"
    assert verdicts(text, RIGHT, FAR_OFF) == ["pass", "unverified"]
    here.write("post.txt", text)
    done = here.cli("new", "p", "--from", "post.txt", "-e", RIGHT)
    assert "it may be a case" in done.stdout and done.returncode == 2


def test_an_answer_chooses_among_the_readings_for_the_whole_run(here):
    halves = "lambda n:divmod(n,2)"
    assert verdicts(COLUMNS, halves, "lambda n:[n//2,1]") == ["pass", "wrong"]
    assert verdicts(COLUMNS, "lambda a,b:a-2*b", halves) == ["pass", "error"]
    here.write("t.txt", COLUMNS)
    assert here.cli("run", "t.txt", "-e", halves, "9").returncode == 0
    assert here.cli("new", "p", "--from", "t.txt", "-e", halves).returncode == 0
    assert "{args: [7], expect: [3, 1]}" in here.read("cases/p.yaml")


def test_no_reading_swaps_the_sides_or_hands_over_the_result(here):
    text = TASK + "1 -> 2\n2 -> 4\n5 -> 10\n"
    assert verdicts(text, "lambda n:n//2", "lambda n,r:r") == ["unverified", "unverified"]


def test_a_guess_is_stored_only_once_it_is_confirmed(here):
    here.write("post.txt", POST)
    refused = here.cli("new", "p", "--from", "post.txt", "-e", FAR_OFF)
    assert refused.returncode == 2 and "--accept" in refused.stderr and "1 -> 2" in refused.stdout
    assert os.listdir(here.root) == ["post.txt"]
    assert here.cli("new", "p", "--from", "post.txt", "--accept").returncode == 0

    here.write("more.txt", TASK + "10 -> 20\n")
    before = here.read("cases/p.yaml")
    assert here.cli("add", "p", "--from", "more.txt").returncode == 2
    assert here.read("cases/p.yaml") == before
    here.write("golf/p/a.py", RIGHT)
    assert "confirmed by golf/p/a.py" in here.cli("add", "p", "--from", "more.txt").stdout
    assert "{args: [10], expect: 20}" in here.read("cases/p.yaml")


@pytest.mark.parametrize(("reply", "is_stored"), [(b"y\n", True), (b"\n", False)])
def test_a_terminal_is_asked_about_a_guess(here, reply, is_stored):
    here.write("post.txt", POST)
    ours, theirs = pty.openpty()
    os.write(ours, reply)
    command = [sys.executable, "-m", "golfcheck", "new", "p", "--from", "post.txt"]
    subprocess.run(command, stdin=theirs, stdout=theirs, stderr=theirs, timeout=120)
    os.close(ours)
    os.close(theirs)
    assert (here.root / "cases/p.yaml").exists() == is_stored


def test_an_argument_that_the_post_states_once_is_given(here):
    text = "Let's say that the word is golf.\n\nTest cases\n0 -> g\n3 -> f\n"
    assert verdicts(text, "lambda s,n:s[n]", given=["golf"]) == ["pass"]
    here.write("t.csv", "1,2\n")
    assert "--given is for pasted cases" in here.cli("verify", "t.csv", "--given", "-1").stderr


def test_yes_and_no_may_be_truths_or_those_words(here):
    words = 'print(["No","Yes"][int(input())%2])'
    answers = ["lambda n:n%2", 'lambda n:["no","yes"][n%2]', words, 'lambda n:["yes","no"][n%2]']
    assert verdicts("1 -> yes\n2 -> no\n5 -> yes", *answers) == ["pass", "pass", "pass", "wrong"]
    assert verdicts("1 -> yes\n2 -> no", "lambda n:n%2", compare="equal") == ["wrong"]


def test_a_tolerance_in_words_is_used(here):
    cases = "\n\nTest cases\n3 -> 0.333333\n7 -> 0.142857\n"
    answers = ["lambda n:round(1/n,2)", "lambda n:round(1/n,1)"]
    assert verdicts(f"Your output must be within 0.01.{cases}", *answers) == ["pass", "wrong"]


def test_a_picture_may_have_a_margin_only_where_the_post_allows_one(here):
    cases = "\n\nTest cases\nInput: 2\nOutput:\n#\n##\n\nInput: 3\nOutput:\n#\n##\n###\n"
    shifted = 'for i in range(int(input())+1):print(" "+"#"*i)'
    slanted = 'for i in range(int(input())+1):print(" "*i+"#"*i)'
    allowed = f"Draw the stairs. Leading whitespace is allowed.{cases}"
    assert verdicts(allowed, shifted, slanted) == ["pass", "wrong"]
    forbidden = f"Draw the stairs. Leading whitespace is not allowed.{cases}"
    assert verdicts(forbidden, shifted, accept=True) == ["wrong"]


@pytest.mark.parametrize(
    ("words", "answer", "verdict"),
    [
        ("Any amount of extraneous whitespace is acceptable.", "lambda n:' a\\n '+'b'*n", "pass"),
        ("You must not add text, but leading spaces are fine.", "lambda n:' a\\n '+'b'*n", "pass"),
        ("Leading spaces (which do not show) are allowed.", "lambda n:' a\\n '+'b'*n", "pass"),
        ("There may be no extraneous whitespace.", "lambda n:' a\\n '+'b'*n", "wrong"),
        ("The output can be in lowercase or uppercase.", "lambda n:'A\\n'+'B'*n", "pass"),
        ("The input can be in lowercase or uppercase.", "lambda n:'A\\n'+'B'*n", "wrong"),
        ("The order of the outputs is irrelevant.", "lambda n:'b'*n+'\\na'", "pass"),
        ("The order of the inputs is irrelevant.", "lambda n:'b'*n+'\\na'", "wrong"),
    ],
)
def test_only_words_that_grant_a_liberty_of_output_count(here, words, answer, verdict):
    cases = "Test cases\nInput: 2\nOutput:\na\nbb\n\nInput: 3\nOutput:\na\nbbb\n"
    plain = "lambda n:'a\\n'+'b'*n"
    assert verdicts(f"Draw it. {words}\n\n{cases}", answer, plain) == [verdict, "pass"]


def test_an_answer_that_passes_only_another_reading_is_told_so(here):
    binary = "In binary:\n1 -> 10\n10 -> 11\n11 -> 100\n"
    decimal = "The same in decimal:\n1 -> 2\n2 -> 3\n3 -> 4\n"
    post = golfcheck.open_challenge(text=f"Add one to a number.\n\nTest cases\n{binary}{decimal}")
    in_binary = "lambda n:int(f'{int(str(n),2)+1:b}')"
    results = post.verify(code=["lambda n:n+1", "lambda n:-~n", in_binary, "lambda n:n"]).results
    assert [result.verdict for result in results] == ["pass", "pass", "wrong", "wrong"]
    told = [result.source.decode() for result in results if "another reading" in str(result.notes)]
    assert told == [in_binary]


def test_one_of_several_titled_columns_or_all_may_be_the_result(here):
    text = "Halve a number.\n\nExamples\nn    q   r\n7    3   1\n8    4   0\n11   5   1\n"
    assert verdicts(text, "lambda n:divmod(n,2)") == ["pass"]


def test_an_answer_keeps_a_liberty_of_the_post_beside_one_that_does_not_take_it(here):
    text = "Your output may be in any order.\n\nTest cases\n2 -> [1, 2]\n3 -> [1, 2, 3]\n"
    answers = ["lambda n:range(1,n+1)", "lambda n:range(n,0,-1)", "lambda n:range(n)"]
    assert verdicts(text, *answers) == ["pass", "pass", "wrong"]


@pytest.mark.parametrize(
    ("file", "form"),
    [("t.txt", "{0} -> {0}"), ("t.csv", "{0},{0}"), ("t.jsonl", '{{"args":[{0}],"expect":{0}}}')],
)
def test_one_limit_of_nesting_holds_for_what_is_read_and_what_is_stored(here, file, form):
    here.write(file, form.format("[" * 101 + "1" + "]" * 101))
    refused = here.cli("new", "p", "--from", file)
    assert f"{file}:1: more than 100 levels" in refused.stderr and refused.returncode == 2
    here.write(file, form.format("[" * 100 + "1" + "]" * 100))
    assert here.cli("new", "p", "--from", file, "-e", "lambda x:x").returncode == 0
    assert here.verdicts() == {"answer": "pass"}


def test_verify_names_an_input_that_has_no_output(here):
    for file in ("1.in", "1.out", "2.in"):
        here.write(f"samples/{file}", "7\n")
    done = here.cli("verify", "samples", "-e", "print(input())")
    assert "2.in: skipped, since there is no 2.out" in done.stderr


def test_results_that_all_join_their_inputs_words_by_or_are_ambiguous(here):
    joined = golfcheck.open_challenge(text="cat dog -> cat or dog\ntea milk -> tea or milk")
    assert "may offer a choice" in str(joined.verify(code=[RIGHT]).errors[0])
    tie = "cat dog -> cat or dog\ntea milk -> milk"
    assert verdicts(tie, "lambda s:max(s.split(),key=len)") == ["pass"]


def test_each_answer_may_take_another_liberty_of_the_post(here):
    words = "Output truthy or falsy, or two distinct values. You may swap truthy and falsy."
    text = f"Is it a square? {words}\n\nTests\n1 -> true\n4 -> true\n2 -> false\n3 -> false"
    truthy, two, swapped = "lambda n:n*(n**.5%1==0)", "lambda n:'ab'[n**.5%1>0]", "lambda n:n**.5%1"
    found = verdicts(text, truthy, two, swapped, "lambda n:n%2")
    assert found == ["pass", "pass", "pass", "wrong"]
    assert verdicts(text.replace(words, ""), truthy, two, swapped) == ["pass", "wrong", "wrong"]
