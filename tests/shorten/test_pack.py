import string
import subprocess
import sys
import unicodedata
import zlib
from itertools import islice
from random import Random

import pytest
import zopfli.zlib
from hypothesis import given, settings
from hypothesis import strategies as st

from golfcheck.shorten.budget import Budget
from golfcheck.shorten.packing import deflate, wrappers
from golfcheck.shorten.packing.pack import pack

SUM = "+".join(f"number*{n}%97*number" for n in range(30))
VALUE = sum(3 * n % 97 * 3 for n in range(30))
seeded = settings(derandomize=True, deadline=None, database=None)
awkward = st.lists(st.sampled_from(b"\\\"'\n\r\x0007nxN\xff\x1a\x0c")).map(bytes)


def packed(source, **how):
    return pack(source, "a.py", Budget(0.02), **how).source


@pytest.mark.filterwarnings("ignore:invalid escape")
@settings(seeded, max_examples=300)
@given(st.binary() | awkward, st.sampled_from([0, 9]))
def test_any_bytes_come_back_out_of_the_wrapper(source, level):
    # Level 0 stores the bytes as they are, so that they reach the literal itself.
    wrapper = wrappers.deflated(wrappers.Payload(source), wrappers.by_zlib(source, level))
    ran = []
    exec(wrapper, {"exec": ran.append})
    assert ran == [source] == [wrappers.unpacked(wrapper)]


def test_a_packed_file_that_holds_every_byte_runs(tmp_path):
    text = bytes(b for b in range(1, 256) if b not in b"\r\n'\\") * 4
    source = b"#coding:L1\nprint(sum(map(ord,'" + text + b"')))"
    (file := tmp_path / "a.py").write_bytes(packed(source))
    done = subprocess.run([sys.executable, file], capture_output=True)
    assert (int(done.stdout), file.stat().st_size < len(source)) == (sum(text), True)


def test_it_is_never_longer_than_plain_zopfli_or_the_source(repository):
    for file in sorted(repository.glob("reference/*.py")):
        source = file.read_bytes()
        plain = wrappers.deflated(wrappers.Payload(source), zopfli.zlib.compress(source)[2:-4])
        assert len(pack(source, "a.py", Budget(0.05)).source) <= min(len(plain), len(source))


def test_the_function_is_still_the_answer(ws):
    sources = {
        "bare": f"lambda number:{SUM}",
        "before": f"lambda number:g({SUM})\ng=lambda x:x",
        "after": f"g=lambda:0;é='é';lambda number:{SUM};",
        "named": f"def f(number):return {SUM}",
        "program": f"number=int(input())\nprint({SUM})",
    }
    answers = {name: packed(source.encode()) for name, source in sources.items()}
    answers |= {f"{name}_chars": packed(s.encode(), chars=True) for name, s in sources.items()}
    assert all(b"bytes(" in answer for answer in answers.values())
    ws.problem(f"cases: [{{args: [3], expect: {VALUE}}}]", **answers)
    assert ws.verdicts() == dict.fromkeys(answers, "pass")


def test_chars_puts_two_characters_in_one(ws):
    words = "the quick brown fox jumps over a lazy dog, while five boxing wizards jump quickly"
    ws.write("a.py", source := f"print('{words}')")
    done = ws.cli("pack", "a.py", "--chars", "--time", 0.1)
    assert len(done.stdout) == len(source) // 2 + len('exec(bytes("","u16")[2:])')
    ran = subprocess.run([sys.executable, ws.write("b.py", done.stdout)], capture_output=True)
    assert ran.stdout.decode().strip() == words


@pytest.mark.filterwarnings("ignore:invalid decimal")
@pytest.mark.parametrize("separator", [";", "\n"])
def test_chars_puts_three_characters_of_a_long_ascii_source_in_one(separator, capsys):
    text = "".join(Random(0).choices(string.ascii_letters + string.digits + "~ !", k=300))
    source = f"a='{text}'{separator}print(a)"
    result = packed(source.encode(), chars=True)
    exec(result, {})
    assert capsys.readouterr().out == text + "\n"
    assert len(result.decode()) <= len(source) // 3 + 60


@pytest.mark.filterwarnings("ignore:invalid decimal")
@settings(seeded, max_examples=8)
@given(st.lists(st.text(min_size=1, max_size=9), min_size=1, max_size=9), st.integers(40, 80))
def test_chars_always_gives_text_that_a_site_accepts(words, times):
    source = f"r={words * times!a}".encode()
    text = packed(source, chars=True).decode()
    assert {unicodedata.category(char) for char in text if char not in "\n\t"}.isdisjoint({"Cc"})
    assert len(text) < len(source)
    names = {}
    exec(text, names)
    assert names["r"] == words * times


@settings(seeded, max_examples=30)
@given(st.binary(min_size=1, max_size=80) | awkward.filter(len), st.integers(1, 9))
def test_every_stream_of_our_own_inflates_to_the_source(part, times):
    # A round may give no stream, but most do.
    streams = islice(filter(None, islice(deflate.streams(part * times), 100)), 6)
    assert [zlib.decompress(stream, -15) for stream in streams] == [part * times] * 6


@pytest.mark.parametrize(
    "source", [b"print(sum(map(int,input().split())))", b"lambda s:s[::-1]", b"print(1)"]
)
def test_a_header_that_loses_its_last_length_spoils_no_stream(source):
    streams = list(filter(None, islice(deflate.streams(source), 400)))
    assert {zlib.decompress(stream, -15) for stream in streams} == {source}


def test_chars_leaves_a_short_program_as_it_is(ws):
    source = "print(sum(map(int,input().split())))"
    done = ws.cli("pack", "-", "--chars", "--time", 1, stdin=source)
    assert (done.returncode, done.stdout, "left as it is" in done.stderr) == (0, source, True)


def test_our_own_streams_get_shorter_than_zopflis(repository):
    source = b"\n".join(path.read_bytes() for path in sorted(repository.glob("golf/bezout/*.py")))
    source += (repository / "reference/leap_year.py").read_bytes()
    ours = min(filter(None, islice(deflate.streams(source), 150)), key=len)
    assert zlib.decompress(ours, -15) == source
    assert len(ours) < len(wrappers.by_zopfli(source, 100))


def test_a_first_import_joins_the_wrappers_and_a_packed_file_is_opened_again():
    source = f"import re\nf=lambda number:re.I*0+{SUM}".encode()
    names = {}
    exec(result := packed(source), names)
    assert (b"import zlib,re\n" in result, names["f"](3)) == (True, VALUE)
    assert wrappers.opened(result) == source


def test_a_short_file_is_left_as_it_is(ws):
    done = ws.cli("pack", "-", stdin="print(1)")
    assert (done.stdout, "left as it is" in done.stderr) == ("print(1)", True)


def test_with_a_problem_it_renames_and_verifies(ws):
    source = f"def f(number):return {SUM}"
    ws.problem(f"entry: f\ncases: [{{args: [3], expect: {VALUE}}}]", a=source)
    done = ws.cli("pack", "golf/p/a.py", "--problem", "p", "-o", "golf/p/b.py", "--time", 1)
    assert "verified on 1 written case" in done.stderr
    assert ws.results()["b"].bytes < len(packed(source.encode()))


def test_a_tree_too_deep_to_rename_is_still_packed(ws):
    ws.problem("cases: [{args: [3], expect: 903}]", a="lambda n:n" + "+1" * 900)
    done = ws.cli("pack", "golf/p/a.py", "--problem", "p", "-o", "golf/p/b.py", "--time", 0.3)
    assert done.returncode == 0
    assert ws.results()["b"].bytes < 120


def test_what_is_not_python_is_refused(ws):
    done = ws.cli("pack", "-", stdin="print(")
    assert (done.returncode, done.stdout, "-:1:" in done.stderr) == (2, "", True)


def test_chars_pairs_a_deflated_source_too(ws):
    ws.problem("cases: [{args: [1], expect: 200}]", a="lambda n:" + "+".join("n" * 200))
    ws.cli("pack", "golf/p/a.py", "--chars", "--time", "1", "-o", "golf/p/b.py")
    assert "zlib" in ws.read("golf/p/b.py") and ws.results()["b"].verdict == "pass"
    assert ws.results()["b"].chars < 90


def test_the_file_on_stdin_is_not_overwritten(ws):
    path = ws.write("a.py", "print(1)\n" * 99)
    with path.open() as stdin:
        done = subprocess.run(
            [sys.executable, "-m", "golfcheck", "pack", "-", "-o", path], stdin=stdin
        )
    assert (done.returncode, ws.read("a.py")) == (2, "print(1)\n" * 99)


def test_an_answer_that_varies_only_beyond_its_cases_is_not_refused(ws):
    ws.problem("cases: [{args: [1], expect: 1}]")
    ws.write("a.py", "import os\nlambda n:n<2or os.urandom(9)")
    assert ws.cli("pack", "a.py", "--problem", "p", "--time", 0.1).returncode == 0
