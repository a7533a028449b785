"""Python 2 as text that Python 3 can parse, and back, so that one set of rewrites serves both.

    print a,b    print(a,b)            `a`       repr(a)
    print a,     print(a,end=" ")      a<>b      a!=b
    exec a       exec(a)

The rest of its own syntax, such as `lambda(a,b):`, is left as it is, so that only edits apply.
"""

import re
from keyword import iskeyword

from golfcheck.shorten.syntax.printer import glue

_STRING = r"""[bBrR]*('''|\"\"\"|'|")(?:\\.|[^\\])*?\1"""
_TOKEN = re.compile(rf"(?s){_STRING}|#[^\n]*|\d+|\w+|<>|\\\n|\n[ \t]*|[^ \t]")
_STATEMENTS = ("print", "exec")
_NO_NEWLINE = 'end=" "'
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def _tokens(text: str) -> list[str]:
    return [match[0] for match in _TOKEN.finditer(text)]


def from_python_2(source: bytes) -> str:
    """Raises ValueError for a source that would come to mean something else."""
    text = source.decode("ascii").replace("\r\n", "\n")
    if re.search(r"""\\[uUN]|\b[uU][rR]?["']|__future__""", text):
        raise ValueError("its texts or statements are read in another way")
    pieces = [""]
    pending: list[str] = []  # the brackets, backticks and statements that are open
    for token in _tokens(text + "\n"):
        last = pieces[-1]
        if token[0] in ";\n" and pending and pending[-1] in _STATEMENTS:
            pending.pop()
            if last == ",":
                pieces.append(_NO_NEWLINE)
            pieces.append(")")
        if token == "`" and pending[-1:] == ["`"] and _ends_a_value(last):
            pending.pop()
            pieces.append(")")
        elif token == "`" or token in _STATEMENTS:
            pending.append(token)
            pieces.append(token.replace("`", "repr") + "(")
        elif token[0] == "\n":
            pieces.append(token.expandtabs())
        elif token[0] != "#":
            pieces.append(re.sub("^<>", "!=", token))
            if token in _CLOSERS:
                pending.append(token)
            elif token in _CLOSERS.values() and pending:
                pending.pop()
    return glue(*pieces)


def _ends_a_value(token: str) -> bool:
    return bool(re.search(r"""[\w.)\]}"']\Z""", token)) and not iskeyword(token)


def to_python_2(text: str) -> bytes:
    pieces = [""]
    closers: list[str] = []
    for token in _tokens(text.replace(f",{_NO_NEWLINE})", ",)")):
        if token == "(" and pieces[-1] == "repr":
            pieces[-1] = "`"
            closers.append("`")
        elif token == "(" and pieces[-1] in _STATEMENTS:
            pieces.append("")
            closers.append("")
        elif token in _CLOSERS:
            pieces.append(token)
            closers.append(_CLOSERS[token])
        elif token in _CLOSERS.values():
            pieces.append(closers.pop())
        elif token[0] == "\n":  # a tab is deeper than a space, so one serves for two levels
            pieces.append(token.replace("  ", "\t"))
        else:
            pieces.append(token)
    return glue(*pieces).encode("ascii", "backslashreplace")
