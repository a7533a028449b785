"""The layouts that are rarer than arrows and labels, each in the ways that posts vary it."""

import pytest

from readings import pairs

SQUARES = [([1], 1), ([2], 4), ([3], 9), ([4], 16)]
AREAS = [([3, 4], 12), ([5, 1], 5)]
BOXES = [([3], "***\n* *\n***"), ([1], "*")]
LAYOUTS = {
    "named fields": ("Width: 3\nHeight: 4\nArea: 12\n\nWidth: 5\nHeight: 1\nArea: 5", AREAS),
    "a field of working": (
        "Input: 3, 4\nSteps: 4 + 4 + 4\nOutput: 12\n\nInput: 5, 1\nSteps: 5\nOutput: 5",
        AREAS,
    ),
    "two lists": ("Inputs:\n1\n2\n3\n4\n\nOutputs:\n1\n4\n9\n16", SQUARES),
    "a stated range": ("Here are the outputs for n = 1 to 4:\n\n1, 4,\n9, 16", SQUARES),
    "pictures for one": (
        "The outputs for N = 1, 2, ..., 3:\n\n#\n\n#\n##\n\n#\n##\n###",
        [([1], "#"), ([2], "#\n##"), ([3], "#\n##\n###")],
    ),
    "a table on its side": ("n     1  2  3  4\nf(n)  1  4  9 16", SQUARES),
    "one with bars": ("input  | 1 | 2 | 3 | 4\noutput | 1 | 4 | 9 | 16", SQUARES),
    "a folded table": ("n  a(n)    n  a(n)\n1  1       2  4\n3  9       4  16", SQUARES),
    "several under one heading": ("Input = Output\n1 = 1    2 = 4\n3 = 9    4 = 16", SQUARES),
    "a table in a frame": (
        "+----+----+\n| n  | sq |\n+----+----+\n"
        + "".join(f"|{n:3} |{n * n:3} |\n" for n in (1, 2, 3, 4))
        + "+----+----+",
        SQUARES,
    ),
    "working between two labels": (
        "Input: 2\n\nFirst part: 1\n\nSecond part: 3\n\nOutput 4\n\n"
        "Input: 3\n\nFirst part: 4\n\nSecond part: 5\n\nOutput 9",
        SQUARES[1:3],
    ),
    "a program after the cases": (
        "3 4 12\n5 1 5\nHere is a reference implementation (in C).\n\n"
        "int area(int w, int h)\n{\n  int t[2] = { 1, 3 };\n  return w * h;\n}",
        AREAS,
    ),
    "calls that give their arguments back": ("f(1) = 1\nf(2) = 2", [([1], 1), ([2], 2)]),
    "several on a line": ("a(1) = 1, a(2) = 4, a(3) = 9, a(4) = 16", SQUARES),
    "working after the result": ("1 -> 1 = 1*1\n2 -> 4, because 2*2=4\n3 -> 9", SQUARES[:3]),
    "short sentences": ("For 1, output 1.\nFor 2, output 4.\nFor 3, output 9.", SQUARES[:3]),
    "a sentence that gives no result": (
        "Given n = 1, you may do what you like.\n\nGiven n = 2, the output should be 4.",
        [([2], 4)],
    ),
    "a worked example": (
        "For n = 3, we add up the first odd numbers.\n\n1 + 3 + 5\n\nSo the output should be 9.",
        [([3], 9)],
    ),
    "working below a sentence": (
        "For n = 2, the output is 4:\n\na(0) = 1\na(1) = 3\n\n"
        "For n = 3, the output is 9:\n\na(0) = 1\na(1) = 3\na(2) = 5",
        SQUARES[1:3],
    ),
    "a sentence in brackets": (
        "ab: abb\nc: c (Note that this one is not doubled).\nde: dee",
        [(["ab"], "abb"), (["c"], "c"), (["de"], "dee")],
    ),
    "a blank line in the last picture": (
        "n = 1:\n<>\n\nn = 2:\n<  >\n\n<  >\n\n. . . etc",
        [([1], "<>"), ([2], "<  >\n\n<  >")],
    ),
    "a shell": ("$ python area.py 3 4\n12\n$ python area.py 5 1\n5", AREAS),
    "a picture beside its arrow": ("3 -> ***\n     * *\n     ***\n1 -> *", BOXES),
    "beside its label": (
        "Input: 3\nOutput: ***\n        * *\n        ***\n\nInput: 1\nOutput: *",
        BOXES,
    ),
    "an input above its arrow": ("ab\ncd\n--> 4\n\nx\n--> 1", [(["ab\ncd"], 4), (["x"], 1)]),
    "quotes around several lines": ('"ab\ncd" -> 4\n\n"x" -> 1', [(["ab\ncd"], 4), (["x"], 1)]),
    "pictures under two titles": (
        "Input  Output\nab     ac\ncd     bd\n\nxyz    x\n       y\n       z",
        [(["ab\ncd"], "ac\nbd"), (["xyz"], "x\ny\nz")],
    ),
    "one and zero as headings": (
        "Output 1 for:\n2\n4\n\nOutput 0 for:\n3",
        [([2], True), ([4], True), ([3], False)],
    ),
}


@pytest.mark.parametrize(("text", "cases"), LAYOUTS.values(), ids=LAYOUTS)
def test_a_layout_is_read_in_a_post(text, cases):
    post = f"Your task is to do this.\n\nTest cases\n{text}\n\nThe shortest code wins.\n"
    assert pairs(post) == repr(cases)
