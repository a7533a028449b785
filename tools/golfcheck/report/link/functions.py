"""A function on the site, which runs only programs. A footer calls it as the judge did."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from golfcheck.core.cases import Case
from golfcheck.core.notation.literals import as_text, literal
from golfcheck.core.outcomes import decode, encode
from golfcheck.core.values import Big, Input
from golfcheck.report.link.attempt import Attempt, stacked
from golfcheck.report.link.programs import expected_text, with_v8_shell
from golfcheck.rules.forms.convention import Convention

# Each footer keeps its names in a function, since the answer may be using any global one. That goes
# for the built-in names too: `from os import*` replaces `open`, and `from re import*` `compile`.
_PYTHON = """
def run_cases(function):
    import itertools, sys
    from {builtins} import Exception, complex, frozenset, hasattr, isinstance, list, map, repr, set
    inf, nan = 1e999, 1e999 * 0
    for args, expected in [
{cases}
    ]:
        sys.stdout.write(", ".join(map(repr, args)) + " -> ")
        try:
            result = {call}
            if hasattr(result, "__next__") or hasattr(result, "next"):
                result = list(itertools.islice(result, {most}))
        except Exception as error:
            result = error
        shown = {shown}
        sys.stdout.write(shown + (expected and "   expected " + expected) + "\\n")

run_cases({name})"""
_ANY_RESULT = '"" if result is None and expected != "None" else repr(result)'
_ONLY_AN_ERROR = 'repr(result) if isinstance(result, Exception) else ""'
_JAVASCRIPT = """
;((answer, {{ inspect }}) => {{
  const show = (value) => inspect(value, {{ depth: null, breakLength: Infinity, compact: true }});
  for (const [args, expected] of [
{cases}
  ]) {{
    process.stdout.write(args.map(show).join(", ") + " -> ");
    let result;
    try {{
      result = {call};
      if (result?.next) {{
        const terms = [];
        for (const term of result) if (terms.push(term) === {most}) break;
        result = terms;
      }}
    }} catch (error) {{
      result = String(error);
    }}
    const shown = result === undefined ? "" : show(result);
    console.log(shown + (expected && "   expected " + expected));
  }}
}})({name}, require("util"));"""
# A function with no name that does not open the file cannot be given one by the header.
_PYTHON_BARE = """
def find_the_function():
    import ast
    from {builtins} import compile, eval, globals, isinstance, open
    found = [s for s in ast.parse(open(__file__, "rb").read()).body if s.lineno == {line}]
    found = [s.value for s in found if isinstance(s, ast.Expr)][-1]
    return eval(compile(ast.Expression(found), "answer", "eval"), globals())
"""
_OPENS_A_FUNCTION = re.compile(r"\s*(async\s*)?([\w$]+\s*=>|\([^()]*\)\s*=>|function\W*\()")
_MOST_ITEMS = 1000  # that are taken from an iterator
_ENDLESS_TERMS = 30
_EXACT_BITS = 53  # of a JavaScript number

CALLABLE = ("python", "python2", "node")  # the site's names of the languages that have a footer


@dataclass(frozen=True)
class _Calls:
    """What a footer does."""

    cases: list[tuple[Input, str]]  # the arguments, and the expected result in words
    convention: Convention
    name: str | None = None  # of the function, if it has one
    line: int | None = None  # where it stands, if it has none

    @property
    def most_items(self) -> int:
        if self.convention.is_endless:
            return _ENDLESS_TERMS
        return _MOST_ITEMS

    @property
    def output_in(self) -> str | None:
        """Where the output is, if not in what is returned: "argument", or "nothing"."""
        return self.convention.worker_orders.get("output_in")

    def expression(self, function: str, spread: str) -> str:
        arity = len(self.cases[0][0]) if self.cases else 0
        calls = f"({spread}args)"
        if arity and self.convention.worker_orders.get("curried"):
            calls = "".join(f"(args[{place}])" for place in range(arity))
        if self.convention.options.passing == "empty_call":
            calls += "()"
        return function + calls


def with_calls(
    attempt: Attempt, cases: Sequence[Case], convention: Convention, function: str
) -> Attempt:
    """`function` is the answer's name, or else words that say where it is."""
    arguments = [
        (arguments, expected_text(case))
        for case in cases
        for arguments in convention.arguments([case.input])
    ]
    if convention.is_endless:
        arguments = [((), "")]
    calls = _Calls(arguments, convention)
    if " " not in function:
        calls = replace(calls, name=function)
    elif place := re.search(r" on line (\d+)$", function):
        calls = replace(calls, line=int(place[1]))
    if attempt.language == "node":
        return _in_javascript(attempt, calls)
    return _in_python(attempt, calls)


def _in_python(attempt: Attempt, calls: _Calls) -> Attempt:
    builtins = "__builtin__" if attempt.language == "python2" else "builtins"
    header = attempt.header
    footer = ""
    if calls.name:
        function = calls.name
    elif calls.line == 1 and not header and attempt.code.startswith(b"lambda"):
        function = "answer"
        header = b"answer=\\"
    else:
        function = "find_the_function()"
        footer = _PYTHON_BARE.format(line=calls.line, builtins=builtins)
    call = calls.expression("function", "*")
    if calls.output_in == "argument":
        call = f"({call}, args[0])[1]"
    footer += _PYTHON.format(
        builtins=builtins,
        shown=_ONLY_AN_ERROR if calls.output_in == "nothing" else _ANY_RESULT,
        cases="\n".join(f"        {literal(case)}," for case in calls.cases),
        call=call,
        most=calls.most_items,
        name=function,
    )
    # Escapes mean the same whatever coding the file declares. Python 2 gets text as UTF-8.
    encoding = "ascii"
    if attempt.language == "python2":
        footer = encode(footer).decode("latin-1")
    elif b"coding" not in header + attempt.code:
        encoding = "utf-8"
    code = footer.encode(encoding, "backslashreplace")
    return replace(attempt, header=header, footer=stacked(attempt.footer, code))


def _in_javascript(attempt: Attempt, calls: _Calls) -> Attempt:
    footer = ""
    naming = b""
    if not calls.name:
        naming, footer = _naming_in_javascript(attempt, calls.line)
    call = calls.expression("answer", "...")
    if calls.output_in == "argument":
        call = f"({call}, args[0])"
    elif calls.output_in == "nothing":
        call = f"void {call}"
    footer += _JAVASCRIPT.format(
        cases="\n".join(f"    {_for_node(case)}," for case in calls.cases),
        call=call,
        most=calls.most_items,
        name=calls.name or "answer",
    )
    attempt = with_v8_shell(attempt)
    return replace(
        attempt,
        header=stacked(attempt.header, naming),
        footer=stacked(attempt.footer, footer.encode(errors="backslashreplace")),
    )


def _naming_in_javascript(attempt: Attempt, line: int | None) -> tuple[bytes, str]:
    """A header or a footer that names the function `answer`."""
    code = decode(attempt.code)
    lines = decode(stacked(attempt.header, attempt.code)).split("\n")
    from_its_line = "\n".join(lines[line - 1 :]) if line else ""
    if not _OPENS_A_FUNCTION.match(from_its_line):
        return b"", f"\n;answer=eval({json.dumps(code)});"
    if from_its_line == code:
        return b"answer=", ""
    return b"", f"\n;eval({json.dumps('answer=' + from_its_line)});"


def _for_node(value: Any) -> str:
    """The value that the judge gives a JavaScript function, as a literal."""
    match value:
        case list() | tuple():
            return f"[{', '.join(map(_for_node, value))}]"
        case set() | frozenset():
            return f"new Set({_for_node(list(value))})"
        case dict():
            pairs = (f"[{_for_node(key)}]: {_for_node(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        case bytes():
            return f"Buffer.from({list(value)})"
        case complex():
            return _for_node([value.real, value.imag])
        case int() if isinstance(value, Big) or value.bit_length() > _EXACT_BITS:
            return f"{as_text(int(value))}n"
    return json.dumps(value, ensure_ascii=False)
