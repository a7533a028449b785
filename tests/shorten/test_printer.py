import ast
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfcheck.shorten.syntax.layout import render
from golfcheck.shorten.syntax.literals import spell
from golfcheck.shorten.syntax.program import read_program
from golfcheck.shorten.syntax.trees import parse


class Flattened(ast.NodeTransformer):
    """`a or (b or c)` is printed without its brackets, which changes the tree but not the sense."""

    def visit_BoolOp(self, node):
        self.generic_visit(node)
        same = (v.values if getattr(v, "op", None) is node.op else [v] for v in node.values)
        return ast.BoolOp(node.op, [value for values in same for value in values])


@pytest.mark.parametrize(
    ("source", "shortest"),
    [
        ("a - (b - c)", "a-(b-c)"),
        ("(a - b) - c", "a-b-c"),
        ("(-a) ** (-b)", "(-a)**-b"),
        ("1 if x else 2", "1if x else 2"),
        ("x == 0 or 10 or x1 or y", "x==0 or 10or x1 or y"),
        ("0xFFFFFFFFFFFFF and 1", "0xfffffffffffff and 1"),
        ("(1).real, 0.5, 100000.0", "1 .real,.5,1e5"),
        ("x[(y := 1)], f((y := 2)), (z := 3)", "x[y:=1],f(y:=2),(z:=3)"),
        ("sum((x for x in (1, 2)))", "sum(x for x in(1,2))"),
        ("for (a, b) in (c, d):\n    e\n    f\n", "for a,b in c,d:e;f"),
        ("if a:\n    b\nelse:\n    if c:\n        d\n", "if a:b\nelif c:d"),
        ("from math import *", "from math import*"),
        ("f'{a!r:>{w}} {d[\"k\"]} {{}}'", "f'{a!r:>{w}} {d[\"k\"]} {{}}'"),
        (r"'\\d\\n'", r'"\d\\n"'),
    ],
)
def test_it_keeps_only_the_spaces_and_brackets_that_are_needed(source, shortest):
    assert render(parse(source).body) == shortest


def test_real_modules_mean_the_same_when_printed(repository):
    library = Path(ast.__file__).parent
    files = [library / name for name in ("dataclasses.py", "contextlib.py", "textwrap.py")]
    for file in [*files, *repository.glob("tools/golfcheck/shorten/rewrites/*.py")]:
        tree = parse(file.read_bytes())
        again = parse(render(tree.body))
        assert ast.dump(Flattened().visit(again)) == ast.dump(Flattened().visit(tree)), file


@pytest.mark.parametrize(
    "source",
    [
        b'print`n`+"a",`[`1`]`,',
        b"print",
        b'exec"print 1;"*n',
        b"for i in s:\n if i:\n\tif j:print i\n\tprint(i,j)\n print(i+1)*2,",
    ],
)
def test_python_2_is_written_as_it_was_read(source):
    assert read_program(source, None, is_python_2=True).edited({}) == source


AWKWARD = "\\\"'\n\r\x0007nxNu\xe9\ud800 "


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(AWKWARD)).map("".join)
    | st.lists(st.sampled_from(b"\\\"'\n\r\x0007x\xe9")).map(bytes)
    | st.floats(min_value=0.0)
    | st.integers(min_value=0)
)
def test_a_literal_reads_back_as_its_value(value):
    read = ast.literal_eval(parse(spell(value).encode(), "eval"))
    assert (type(read), read) == (type(value), value)
