import math

import pytest

from golfcheck import GolfcheckError, Printed
from imported import run, table


@pytest.mark.parametrize(
    "text",
    [
        '{"args": [1, "007"], "expect": 2}\n\n{"args": [3, "b"], "expect": 4}',
        '[1, "007", 2]\r\n[3, "b", 4]\r\n',
        '{"output": 2, "n": 1, "s": "007"}\n{"s": "b", "n": 3, "output": 4}',
    ],
)
def test_json_lines_hold_cases_lists_or_records(ws, text):
    run(ws, "p.jsonl", text)
    assert table(ws) == [(1, "007", 2), (3, "b", 4)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.csv", 'ab,1,1.5\n"c, d",2,true'),
        ("p.csv", '\ufeffword,n,expected\r\nab,1,1.5\r\n\r\n"c, d",2,TRUE\r\n'),
        ("p.csv", 'ab, 1, 1.5\n"c, d", 2, True\n'),
        ("p.csv", "sep=;\nMy tests;;\nword;n;value\nab;1;1.5\nc, d;2;true\n;;\n"),
        ("p.csv", ',ab,1,1.5,\n,"c, d",2,true,\n'),
        ("p.tsv", "# tests\nab\t1\t1.5\nc, d\t2\ttrue\n".encode("utf-16")),
    ],
)
def test_tables_are_read_however_they_were_saved(ws, name, text):
    run(ws, name, text)
    assert repr(table(ws)) == repr([("ab", 1, 1.5), ("c, d", 2, True)])


def test_one_word_makes_a_column_text_and_the_user_is_told(ws):
    [saved] = run(ws, "p.csv", "0110,6\n1010,10\n,0")
    assert table(ws) == [("0110", 6), ("1010", 10), ("", 0)]
    assert saved.notes == ['column 1 is all read as text, because of "0110" on line 1']


def test_a_doubtful_header_is_pointed_out_and_can_be_settled(ws):
    [saved] = run(ws, "p.csv", "word,reversed\nab,ba")
    assert "--header" in saved.notes[0] and len(table(ws)) == 2
    run(ws, "q.csv", "word,reversed\nab,ba", header=True)
    assert table(ws, "q") == [("ab", "ba")]


def test_a_header_can_name_the_streams(ws):
    run(ws, "p.csv", 'stdin,stdout\n"1\n2\n",1.10\n')
    assert table(ws) == [("1\n2\n", Printed("1.10"))]


def test_values_that_json_cannot_hold_survive_in_a_large_set(ws):
    odd = '"(1, 2)",inf\n"{1: 2}",None\n1,1' + "0" * 5000 + "\n"
    run(ws, "p.csv", odd + "".join(f"{n},{n}\n" for n in range(300)))
    assert table(ws)[:4] == [((1, 2), math.inf), ({1: 2}, None), (1, 10**5000), (0, 0)]


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("p.csv", "1,2\n3,4\n5,6,7", 3, "double quotes"),
        ("p.csv", '1,2\n"3,4\n', 2, "quotes do not match"),
        ("p.csv", "1;2\n3;4,5", 2, "4,5 is no plain number"),
        ("p.csv", "1,2\n3,(4)", 2, "(4) is no plain number"),
        ("p.csv", "1,2\n3,", 2, "a cell is empty"),
        ("p.csv", "1 2\n3 4", None, "only one column"),
        ("p.csv", "m,expected,n\n0,1,2", 1, "last column"),
        ("p.csv", b"1,2\n\xe9,3", 2, "UTF-8"),
        ("p.jsonl", "[1, 2]\n[3]", 2, "a list of 2"),
        ("p.jsonl", '{"args": [1], "expected": 2}', 1, 'did you mean "expect"'),
        ("p.csv", "a;b,1", 1, "by commas or by semicolons"),
        ("p.csv", "a;b,1\nc;d,2", 1, "by commas or by semicolons"),
        ("p.jsonl", '{"n": 1, "output": 2, "expected": 3}', 1, "could be the result"),
        ("p.jsonl", "[\n[1, 2]\n]", 1, "one JSON array"),
        ("p.jsonl", "5", 1, "each line must be one case"),
        ("p.json", '{"train":\n[', 2, "invalid JSON"),
        ("p.json", '{"exercise": "p", "cases": [5]}', None, "list of tests"),
    ],
)
def test_a_wrong_file_is_refused_with_its_line_and_cause(ws, name, text, line, cause):
    [error] = run(ws, name, text)
    assert isinstance(error, GolfcheckError) and cause in error.message and error.line == line
    assert not ws.api.problems


@pytest.mark.parametrize(
    ("name", "text", "rows", "said"),
    [
        ("p.csv", 'ab,ba\n"",""\n" "," "', [("ab", "ba"), ("", ""), (" ", " ")], "line 1"),
        ("p.csv", '"",""\n" "," "', [("", ""), (" ", " ")], None),
        ("p.csv", 'word,expected\n"",""', [("", "")], None),
        ("p.csv", "ab,ba\n,\nc,c", [("ab", "ba"), ("c", "c")], ":2: its cells are all blank"),
        ("p.csv", '1,2\n"",""', [(1, 2)], ":2: its cells are all blank"),
        ("p.csv", "[1,2],3\n[3,4],7", [([1, 2], 3), ([3, 4], 7)], None),
        (
            "p.csv",
            '["a,]", "b"], [[1],[2]]\n[], (1,2)',
            [(["a,]", "b"], [[1], [2]]), ([], (1, 2))],
            None,
        ),
        ("p.csv", '"[1","2]",3', [("[1", "2]", 3)], None),
        ("p.csv", "[,],true\n(,],false", [("[", "]", True), ("(", "]", False)], None),
        ("p.csv", "1;[1,2]\n2;[3,4]", [(1, [1, 2]), (2, [3, 4])], None),
        ("p.csv", "sep=,\na;b,1", [("a;b", 1)], None),
        ("p.csv", "a|b,1", [("a|b", 1)], "line 1: the cells are taken to be divided by commas"),
        (
            "p.csv",
            "a,1\nbc,2\nTotal,3",
            [("a", 1), ("bc", 2)],
            ":3: it is taken as a row of totals",
        ),
        ("p.csv", "1,1\nTotal,5", [(1, 1)], ":2: it is taken as a row of totals"),
        ("p.csv", "a,1\ntotal,5", [("a", 1), ("total", 5)], "line 2 is taken as a case"),
        ("p.csv", "n,out\n1,2\nn,out\n3,4", [(1, 2), (3, 4)], ":3: it repeats the header"),
        ("p.csv", "id,n,expected,comment\n7,1,2,easy", [(1, 2)], 'by "id" and "comment"'),
        (
            "p.csv",
            "side,area\ncm,cm^2\n2,4\n3,9",
            [(2, 4), (3, 9)],
            ":2: it is taken as a row of units",
        ),
        (
            "p.tsv",
            "t\tv\tout\n(s)\t[m/s]\t\n2\t4\t8",
            [(2, 4, 8)],
            ":2: it is taken as a row of units",
        ),
        ("p.csv", "n,s,out\n-,,-\n1,a,2", [(1, "a", 2)], ":2: it is taken as a row of units"),
        ("p.csv", "word,out\ncm,mc\nab,ba", [("cm", "mc"), ("ab", "ba")], None),
        ("p.csv", "expected,n\n1,2", [(2, 1)], None),
        ("p.csv", "5;1\n1.200;4", [(5, 1), (1.2, 4)], "1.200 on line 2"),
        ("p.jsonl", "[[1,2],[3,4]]", [([1, 2], [3, 4])], "taken as one case"),
        (
            "p.jsonl",
            '{"a":1,"b":2,"out":3}\n{"b":5,"a":4,"out":6}',
            [(1, 2, 3), (4, 5, 6)],
            "line 2",
        ),
        ("p.csv", "1,,2", [(1, 2)], "column 2 is empty"),
        ("p.csv", 'a,1\n="007",2', [("a", 1), ("007", 2)], None),
        ("p.jsonl", '{"name":"Bob","expect":"Hi Bob"}', [("Bob", "Hi Bob")], "as the argument"),
        ("p.jsonl", '{"name":"song","stdout":"la"}', [(Printed("la"),)], "to name a case"),
        ("p.jsonl", '{"nums":[2,7],"solution":[0,1],"id":4}', [([2, 7], [0, 1])], 'by "id"'),
        ("p.jsonl", '{"id":4,"expected":5}', [(4, 5)], None),
        ("p.jsonl", '{"a":1,"b":2}', [(1, 2)], 'line 1: "b" is taken as the result'),
        ("p.jsonl", '{"answer":1,"guess":2,"output":3}', [(1, 2, 3)], None),
        ("p.jsonl", '["n","expected"]\n[1,2]', [(1, 2)], "line 1 is taken as a header"),
    ],
)
def test_whatever_is_dropped_or_guessed_is_said(ws, name, text, rows, said):
    *skipped, saved = run(ws, name, text)
    assert repr(table(ws)) == repr(rows)
    remarks = " ".join([*(f"{part.what}: {part.why}" for part in skipped), *saved.notes])
    assert said in remarks if said else not remarks
