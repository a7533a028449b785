import pytest

from golfcheck import Printed
from golfcheck.core.outcomes import encode
from imported import problem, reasons, run, table


@pytest.mark.parametrize("padding", [b"", b"x" * 5000], ids=["inline", "included"])
def test_pairs_are_kept_byte_for_byte(ws, padding):
    texts = [b"", b"007", b"a \r\n\n", b"\xff\0\x1b\n", "é\ufeff\u2028\x85".encode() + padding]
    for number, text in enumerate(texts, 8):
        ws.write(f"p/test/s-{number}.in", text)
        ws.write(f"p/test/s-{number}.out", text[::-1])
    run(ws, "p/test")
    assert [(encode(a), encode(b.text)) for a, b in table(ws)] == [(t, t[::-1]) for t in texts]


def test_a_kattis_package_is_one_problem(ws):
    for name in ("sample/1", "secret/big/1", "invalid_input/1"):
        ws.write(f"all/p/data/{name}.in", name)
        ws.write(f"all/p/data/{name}.ans", "judged")
    ws.write("all/p/data/sample/1.out", "shown")
    ws.write("all/p/data/secret/2.in", "")
    ws.write("all/p/statement/table.csv", "1,2")
    ws.write("all/p/problem.yaml", "validator_flags: float_tolerance 1e-4")
    skipped = reasons(run(ws, "all"))
    assert skipped == ["it tests a validator, not a solution", "there is no 2.out or 2.ans"]
    assert ws.api.problems == ["p"] and problem(ws).compare.flags.absolute == 1e-4
    assert table(ws) == [("sample/1", Printed("judged")), ("secret/big/1", Printed("judged"))]


def package(ws, files, output="0.5 7\n"):
    """Import a package that has a sample and a secret case."""
    for name in ("sample/1", "secret/g/1"):
        ws.write(f"p/data/{name}.in", name)
        ws.write(f"p/data/{name}.ans", output)
    for name, text in ({"problem.yaml": "name: P\nlimits:\n"} | files).items():
        ws.write(f"p/{name}", text)
    return run(ws, "p")


@pytest.mark.parametrize(
    ("files", "flags"),
    [
        ({}, ""),
        ({"problem.yaml": "# validator_flags: case_sensitive"}, ""),
        (
            {"problem.yaml": "validator_flags: space_change_sensitive float_tolerance 1e-4"},
            "space_change_sensitive float_tolerance 0.0001",
        ),
        (
            {
                "problem.yaml": "validator_flags: case_sensitive",
                "data/testdata.yaml": "output_validator_flags: float_absolute_tolerance .5",
            },
            "case_sensitive float_absolute_tolerance 0.5",
        ),
        (
            {
                "data/sample/1.yaml": "output_validator_args: [float_relative_tolerance, 1e-2]",
                "data/secret/test_group.yaml": "output_validator_args: [case_sensitive]",
                "data/secret/g/test_group.yaml": "output_validator_args:\n"
                "- float_relative_tolerance\n- '0.01'",
            },
            "float_relative_tolerance 0.01",
        ),
    ],
)
def test_the_validators_flags_are_kept_wherever_they_stand(ws, files, flags):
    [saved] = package(ws, files)
    assert (str(problem(ws).compare.flags), saved.notes) == (flags, [])


def test_flags_that_differ_between_cases_are_named_and_the_strictest_hold(ws):
    files = {
        "data/sample/1.yaml": "hint: x\noutput_validator_args: [float_tolerance, 0.1]",
        "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, 0.01, odd]",
    }
    [saved] = package(ws, files)
    assert str(problem(ws).compare.flags) == "float_tolerance 0.01"
    assert '1.yaml:2 judges some cases with "float_tolerance 0.1"' in saved.notes[0]
    assert 'test_group.yaml:1: the validator\'s flags "odd"' in saved.notes[1]


def test_a_group_imported_alone_keeps_its_packages_rules(ws):
    package(ws, {"problem.yaml": "validator_flags: case_sensitive"})
    (ws.root / "cases/p.yaml").unlink()
    run(ws, "p/data/secret/g")
    assert problem(ws).compare.flags.case_sensitive and len(table(ws)) == 1


def test_a_packages_arguments_reach_the_program(ws):
    package(ws, {"data/secret/test_group.yaml": "args: [-n, 07]"})
    assert [row[:2] for row in table(ws)] == [("sample/1", []), ("secret/g/1", ["-n", "07"])]


@pytest.mark.parametrize(
    "config", ["type: interactive", "validation: custom interactive", "type: [scoring, multi-pass]"]
)
def test_a_package_whose_files_are_no_inputs_and_outputs_is_skipped(ws, config):
    assert len(reasons(package(ws, {"problem.yaml": config}))) == 1 and not ws.api.problems


def test_what_a_package_has_beyond_its_cases_is_named(ws):
    files = {"problem.yaml": "name: p\nlimits:\n  memory: 64", "include/a": ""}
    skipped, saved = package(ws, files | {"data/sample/1.files/x.in": ""})
    assert "1.files" in skipped.why
    limit, included = saved.notes
    assert "problem.yaml:3" in limit and "include/" in included


def test_a_package_with_its_own_validator_is_not_judged_by_the_default_one(ws):
    [error] = package(ws, {"problem.yaml": "validation: custom"}, "1 2\n")
    assert "cases/p.py" in error.message and "validator" in error.message
    ws.write("cases/p.py", "def check(args, expected, got): return {*got} == {*expected}")
    package(ws, {"problem.yaml": "validation: custom"}, "1 2\n")
    ws.write("golf/p/a.py", "print(2, 1)")
    assert ws.verdicts() == {"a": "pass"}


def test_an_imported_package_is_judged_as_kattis_would(ws):
    package(ws, {"problem.yaml": "validator_flags: float_tolerance 1e-4"}, "0.5 7 YES\n")
    ws.write("golf/p/right.py", "print('.5 07 yes')")
    ws.write("golf/p/wrong.py", "print('.51 7 YES')")
    assert ws.verdicts() == {"right": "pass", "wrong": "wrong"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_byte_order_mark_is_no_part_of_a_test(ws, encoding):
    ws.write("p/1.in", "é\n".encode(encoding))
    ws.write("p/1.out", "2\n".encode(encoding))
    [saved] = run(ws, "p")
    assert table(ws) == [("é\n", Printed("2\n"))] and "1.in and 1 more" in saved.notes[0]


@pytest.mark.parametrize(
    ("file", "content", "words"),
    [("1.in", b"1\r\n", "carriage"), ("1.out", b"2\0", "UTF-16"), ("1.ans", b"3", "1.out: it is")],
)
def test_bytes_that_may_be_an_accident_are_pointed_out(ws, file, content, words):
    for name, data in {"1.in": b"1", "1.out": b"2", file: content}.items():
        ws.write(f"p/{name}", data)
    [saved] = run(ws, "p")
    assert words in saved.notes[0]
