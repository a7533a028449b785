"""Each line of tips.txt is tested by its own example."""

import ast
import json
import subprocess
import sys
from functools import partial
from textwrap import indent

import pytest

from golfcheck.run.interpreters import find_interpreter
from golfcheck.shorten.moves import proposals
from golfcheck.shorten.rewrites import patterns
from golfcheck.shorten.syntax.program import Program
from golfcheck.shorten.syntax.trees import parse

VARIABLES = """
import io, math, sys
from collections import Counter, defaultdict, deque
from functools import reduce
from math import ceil, floor, hypot, sqrt
n, k, z, r = 7, 2, 0, 0
s, t, w = "golf", "Hello", ["ab", "cd"]
l, m, d = [3, 1, 2], [[1, 2], [3, 4]], {1: 2, 3: 4}
f = lambda x: x * 2 % 5
cache = lambda function: function
sys.stdin = stdin = Stream("12\\n34\\n")
"""
# For Python 2 and 3. An example's variables are global, and its last value is in `r`.
RUNNER = """
import json, sys, warnings
warnings.simplefilter("ignore")
Stream = __import__("StringIO" if str is bytes else "io").StringIO
def outcome(source):
    names = {"__name__": "__main__", "Stream": Stream}
    exec(variables, names)
    sys.stdout = Stream()
    try:
        exec(source, names)
        value = names["main"]() if "main" in names else names["r"]
        if isinstance(value, tuple) or hasattr(value, "__next__") or "range" in repr(value):
            value = list(value)
        return sys.stdout.getvalue().split(), value
    except Exception as error:
        return error
variables, examples = json.load(sys.stdin)
variables = compile(variables, "", "exec")
wrong = [
    line for line, before, afters in examples
    if not any(outcome(before) == outcome(after) for after in afters)
]
json.dump(wrong, sys.__stdout__)
"""


def with_a_result(source, is_python_2):
    """As a program for that Python, which leaves its last value in `r`."""
    tree = parse(source)
    if any(isinstance(node, ast.Return) for node in ast.walk(tree)) and "def" not in source:
        tree = parse(f"def main(n=n,r=r):\n{indent(source, ' ')}")
    match tree.body:
        case [*_, ast.Expr(ast.Call(ast.Name("print" | "exec")))]:
            pass
        case [*before, ast.Expr(value)]:
            tree.body = [*before, ast.Assign([ast.Name("r")], value)]
    return Program(tree, None, is_python_2).edited({}).decode()


def examples(for_python_2):
    for _, marks, lines in patterns.sections():
        if ("python2" in marks) is not for_python_2:
            continue
        for line in lines:
            example = line.partition("  # ")[2].encode().decode("unicode_escape")
            rewrite = patterns.Rewrite("", partial(patterns.edits, [line.replace(" <-> ", " -> ")]))
            program = Program(parse(example))
            found = set(proposals(program, rewrite)) - {program.edited({})}
            afters = [with_a_result(source.decode(), for_python_2) for source in found]
            yield line, with_a_result(example, for_python_2), afters


@pytest.mark.parametrize("for_python_2", [False, True])
def test_each_tip_changes_its_example_into_code_that_does_the_same(for_python_2):
    python = sys.executable
    if for_python_2:
        python = (find_interpreter("2") or pytest.skip("it needs Python 2")).path
    listed = list(examples(for_python_2))
    given = json.dumps([VARIABLES, listed])
    done = subprocess.run(
        [python, "-c", RUNNER], input=given, capture_output=True, text=True, timeout=100
    )
    assert (done.stderr, len(listed) > 10) == ("", True)
    wrong = json.loads(done.stdout)
    assert [example for example in listed if example[0] in wrong] == []
