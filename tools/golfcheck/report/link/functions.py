"""A function on the site, which runs only programs. A footer calls it as the judge did."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from golfcheck.core.cases import Case
from golfcheck.core.notation.literals import as_text, literal
from golfcheck.core.outcomes import UNSTATED, decode, encode
from golfcheck.core.values import Big, Input
from golfcheck.report.failures import shown
from golfcheck.report.link.attempt import Attempt, joined
from golfcheck.report.link.programs import with_v8_shell
from golfcheck.rules.forms.convention import Convention

# Each footer keeps its names in a function, since the answer may be using any global one. That goes
# for the built-in names too: `from os import*` replaces `open`, and `from re import*` `compile`.
_PYTHON = """
def run_cases(function):
    import itertools, sys
    from {builtins} import Exception, complex, frozenset, hasattr, list, map, repr, set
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
        shown = "" if result is None and expected != "None" else repr(result)
        sys.stdout.write(shown + (expected and "   expected " + expected) + "\\n")

run_cases({name})"""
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
_MOST_ITEMS, _ENDLESS_TERMS = 1000, 30


def with_calls(
    attempt: Attempt, cases: Sequence[Case], convention: Convention, function: str
) -> Attempt:
    """`function` is the answer's name, or else words that say where it is."""
    calls = [
        (arguments, "" if case.expected is UNSTATED else shown(case.expected))
        for case in cases
        for arguments in convention.arguments([case.input])
    ]
    line = int(found[1]) if (found := re.search(r" on line (\d+)$", function)) else None
    name = None if " " in function else function
    in_language = _in_javascript if attempt.language == "node" else _in_python
    return in_language(
        attempt, [((), "")] if convention.is_endless else calls, convention, name, line
    )


def _call(function: str, spread: str, calls: list[tuple[Input, str]], how: Convention) -> str:
    if how.worker_orders.get("curried") and calls and calls[0][0]:
        return function + "".join(f"(args[{place}])" for place in range(len(calls[0][0])))
    return f"{function}({spread}args)"


def _in_python(
    attempt: Attempt,
    calls: list[tuple[Input, str]],
    convention: Convention,
    name: str | None,
    line: int | None,
) -> Attempt:
    header = attempt.header
    finder = ""
    builtins = "__builtin__" if attempt.language == "python2" else "builtins"
    if not name and line == 1 and not header and attempt.code.startswith(b"lambda"):
        header = b"answer=\\"
    elif not name:
        finder = _PYTHON_BARE.format(line=line, builtins=builtins)
        name = "find_the_function()"
    call = _call("function", "*", calls, convention)
    footer = finder + _PYTHON.format(
        builtins=builtins,
        cases="\n".join(f"        {literal(call)}," for call in calls),
        call=f"({call}, args[0])[1]" if "output_in" in convention.worker_orders else call,
        most=_ENDLESS_TERMS if convention.is_endless else _MOST_ITEMS,
        name=name or "answer",
    )
    # Escapes mean the same whatever coding the file declares. Python 2 gets text as UTF-8.
    if attempt.language == "python2":
        footer = encode(footer).decode("latin-1")
    is_utf_8 = attempt.language == "python" and b"coding" not in header + attempt.code
    code = footer.encode("utf-8" if is_utf_8 else "ascii", "backslashreplace")
    return replace(attempt, header=header, footer=joined(attempt.footer, code))


def _in_javascript(
    attempt: Attempt,
    calls: list[tuple[Input, str]],
    convention: Convention,
    name: str | None,
    line: int | None,
) -> Attempt:
    lines = decode(joined(attempt.header, attempt.code)).split("\n")
    from_its_line = "\n".join(lines[line - 1 :]) if line else ""
    opens_its_line = _OPENS_A_FUNCTION.match(from_its_line)
    attempt, finder = with_v8_shell(attempt), ""
    if not name and opens_its_line and from_its_line == decode(attempt.code):
        attempt = replace(attempt, header=joined(attempt.header, b"answer="))
    elif not name and opens_its_line:
        finder = f"\n;eval({json.dumps('answer=' + from_its_line)});"
    elif not name:
        finder = f"\n;answer=eval({json.dumps(decode(attempt.code))});"
    call = _call("answer", "...", calls, convention)
    footer = finder + _JAVASCRIPT.format(
        cases="\n".join(f"    {_for_node(call)}," for call in calls),
        call=f"({call}, args[0])" if "output_in" in convention.worker_orders else call,
        most=_ENDLESS_TERMS if convention.is_endless else _MOST_ITEMS,
        name=name or "answer",
    )
    return replace(attempt, footer=joined(attempt.footer, footer.encode(errors="backslashreplace")))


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
        case int() if isinstance(value, Big) or value.bit_length() > 53:
            return f"{as_text(int(value))}n"
    return json.dumps(value, ensure_ascii=False)
