"""C: a file with no `main` is linked with template.c, and with a few lines that call its function.

The types of the parameters are read here. worker/c_calls.py fits the arguments to them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from golfcheck.core.outcomes import Printed, decode
from golfcheck.core.values import leaves
from golfcheck.run.templates.drafts import Callee, Draft, Prepared, depth_of, succeeded
from golfcheck.run.toolchains import Missing

_MOST_PARAMETERS = 64  # as in template.c
# Characters of a function's code, with macros expanded. Reading it is quadratic at worst.
_LONGEST_CODE = 20_000
_NO_MAIN = re.compile(r"""(?i)undefined (?:reference to .|symbol: )main\b|"_main", referenced""")
_LITERAL = re.compile(r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?""")
_ORIGIN = re.compile(r'(?m)^# \d+ "(.*)".*\n')
_WORD = re.compile(r"[^\W\d][\w$]*|\$[\w$]*")
_TYPE_WORD = re.compile(
    r"void|char|short|int|long|float|double|(un)?signed|_Bool|__int128|const|volatile|register"
    r"|static|extern|inline|_*restrict_*|\w+_t"
)
# A name, and parameters that may hold brackets of their own, as `int g()` does.
_HEAD = re.compile(rf"(?<![\w$])({_WORD.pattern})\s*\(((?:[^()]|\([^()]*\))*+)\)\s*(?![\s;,=)])")
_MACRO = re.compile(r"(?m)^[ \t]*+#[ \t]*+define\s+(\w+)\(([\w\s,]*)\)(.*)")
# The code that `struct` has for the first of these that a type's words match.
_CODES = (
    (r"\bdouble\b", "d"),
    (r"\bfloat\b", "f"),
    (r"\bvoid\b", "v"),
    (r"\b_Bool\b", "?"),
    (r"\bchar\b|int8_t", "b"),
    (r"\bshort\b|16_t", "h"),
    (r"\blong\b|__int128|64_t|size_t|max_t|ptr\w*_t|time_t", "q"),
)
_NO_PIE = ("-no-pie", "-fno-pie")  # so that every address fits an int, as golfers expect

Type = tuple[str, int]
"""A code as in `struct`, or "v" for void; and how many pointers lead to that."""
_VOID: Type = ("v", 0)


@dataclass(frozen=True)
class _Function:
    name: str
    result: Type
    parameters: list[Type]
    is_old_style: bool  # then a call may leave out the last parameters, which serve as variables
    words: set[str]  # of its body


def prepare(draft: Draft) -> Prepared:
    as_program = draft.compile(draft.source)
    lacks_a_main = isinstance(as_program, Printed) and _NO_MAIN.search(as_program.stderr)
    has_both = draft.is_function and succeeded(as_program)
    if not (lacks_a_main or has_both):
        return as_program, None
    said = draft.compile(draft.source, "-E")
    if not succeeded(said):
        return said, None
    functions = _functions(_own_code(decode(draft.binary.read_bytes()), str(draft.source)))
    functions.pop("main", None)
    names = draft.likeliest_first({name: function.words for name, function in functions.items()})
    names = [name for name in names if name in functions]
    attempts = [(functions[name], "") for name in names[:1]] or list(_around_a_macro(draft))
    if not attempts:
        return as_program, None

    template = draft.install("template.c")
    for function, helper in attempts:
        caller = draft.write("function.c", _caller(function, helper, draft))
        said = draft.compile(caller, str(template), *_NO_PIE)
        if succeeded(said):
            break
    columns = zip(*draft.inputs, strict=False)
    signature = {
        "result": function.result,
        "parameters": function.parameters,
        "is_old_style": function.is_old_style,
        "takes_characters": any(all(map(_is_character, column)) for column in columns),
    }
    # What it reads of memory that it did not set may vary.
    callee = Callee([str(draft.binary)], names or ["the macro"], may_vary=True, signature=signature)
    return said, callee


def _is_character(value: Any) -> bool:
    return isinstance(value, str) and len(value) == 1


def _own_code(preprocessed: str, path: str) -> str:
    """The file's own part of the preprocessor's output, without literals or names for types."""
    _, *parts = _ORIGIN.split(preprocessed)
    origins_and_code = zip(parts[::2], parts[1::2], strict=True)
    code = "".join([code for origin, code in origins_and_code if origin == path])
    code = re.sub(r"\s+", " ", _LITERAL.sub("0", code))
    _check_length(code)
    for meaning, name in re.findall(r"\btypedef\b([\w\s*]+?)\b(\w+)\s*;", code):
        code = re.sub(rf"\b{name}\b", f" {meaning} ", code)
        _check_length(code)
    return code


def _check_length(code: str) -> None:
    if len(code) > _LONGEST_CODE:
        raise Missing(f"a file in C with no main may have {_LONGEST_CODE:,} characters of code")


def _functions(code: str) -> dict[str, _Function]:
    """The functions that it defines, in order."""
    functions = {}
    for before, body in _blocks(code):
        # Old-style declarations stand between the head and the body, so the first head is it.
        head = next((h for h in _HEAD.finditer(before) if _may_be_head(h, before)), None)
        if not head:
            continue
        name, listed = head.groups()
        result = re.split("[;}]", before[: head.start()])[-1]
        declared = _declarations(before[head.end() :].split(";"))
        parameters = [part for part in _split(listed) if part.strip() not in ("", "void", "...")]
        is_old_style = all(_WORD.fullmatch(part.strip()) for part in parameters)
        if is_old_style:
            types = [declared.get(part.strip(), _type("")) for part in parameters]
        else:
            types = list(map(_type, parameters))
        words = set(_WORD.findall(body))
        functions[name] = _Function(name, _type(result), types, is_old_style, words)
    return functions


def _may_be_head(head: re.Match[str], before: str) -> bool:
    statement = before[before.rfind(";", 0, head.start()) + 1 : head.start()]
    return "=" not in statement and head[1] != "__attribute__"


def _blocks(code: str) -> Iterator[tuple[str, str]]:
    """Each outermost pair of braces: the code since the last pair, and the code inside."""
    depth = 0
    last_end = 0
    start = 0
    for brace in re.finditer("[{}]", code):
        if brace[0] == "{":
            if not depth:
                start = brace.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield code[last_end:start], code[start : brace.end()]
                last_end = brace.end()


def _split(listed: str) -> list[str]:
    """The parts between commas that are in no brackets."""
    return re.findall(r"(?:[^,()]|\([^()]*\))+", listed)


def _declarations(statements: Sequence[str]) -> dict[str, Type]:
    """The type of each name in statements such as `int*a,n`."""
    types = {}
    for statement in statements:
        shared = " ".join(filter(_TYPE_WORD.fullmatch, _WORD.findall(statement)))
        for part in _split(statement):
            names = [word for word in _WORD.findall(part) if not _TYPE_WORD.fullmatch(word)]
            if names:
                types[names[0]] = _type(f"{shared} {part}")
    return types


def _type(declaration: str) -> Type:
    """With no word for a type, it is int."""
    code = next((code for pattern, code in _CODES if re.search(pattern, declaration)), "i")
    if code in "bhiq" and re.search(r"\b(unsigned|uint\w+_t|size_t)\b", declaration):
        code = code.upper()
    # An array of arrays is one block, behind one pointer.
    outside_sizes = re.sub(r"\[.*\]", "", declaration)
    return code, outside_sizes.count("*") + ("[" in declaration)


def _around_a_macro(draft: Draft) -> Iterator[tuple[_Function, str]]:
    """A function that uses the file's macro, as an expression and else as a statement."""
    macros = {name: (listed, body) for name, listed, body in _MACRO.findall(draft.text)}
    uses = {name: _WORD.findall(body) for name, (_, body) in macros.items()}
    names = [name for name in draft.likeliest_first(uses) if name in macros]
    if not names:
        return
    types = [_type_for(column) for column in zip(*draft.inputs, strict=False)]
    types += ["int"] * _MOST_PARAMETERS
    parameters = [f"golfcheck_{place}" for place, _ in enumerate(_split(macros[names[0]][0]))]
    listed = ",".join(map(" ".join, zip(types, parameters, strict=False)))
    use = f"{names[0]}({','.join(parameters)})"
    result = "double" if isinstance(draft.result, float) else "long"
    for helper in (
        f"{result} golfcheck_macro({listed}){{return({result})({use});}}",
        f"void golfcheck_macro({listed}){{{use};}}",
    ):
        yield _functions(helper)["golfcheck_macro"], helper


def _type_for(column: Sequence[Any]) -> str:
    pointers = "*" * max(map(depth_of, column))
    kinds = set(map(type, leaves(column)))
    if all(map(_is_character, column)):
        return "char"
    if str in kinds:
        return f"char*{pointers}"
    if float in kinds:
        return f"double{pointers}"
    return f"int{pointers}"


def _caller(function: _Function, helper: str, draft: Draft) -> str:
    """The answer, and what template.c needs from it."""
    if len(function.parameters) > _MOST_PARAMETERS:
        raise Missing(f"golfcheck cannot call a function of over {_MOST_PARAMETERS} parameters")
    arguments = [_slot(kind, place, "(void*)") for place, kind in enumerate(function.parameters)]
    call = f"({function.name})({','.join(arguments)})"
    _, returns_a_pointer = function.result
    if returns_a_pointer:
        call = f"(long){call}"
    if function.result != _VOID:
        call = f"{_slot(function.result, 0)}={call}"
    frees = bool(re.search("free|realloc", draft.text + " ".join(draft.flags)))
    lines = [
        "#define main golfcheck_main",
        f'#include "{draft.source}"',
        helper,
        f"const int golfcheck_frees={frees:d};",
        f"void golfcheck_call(long*golfcheck_integers,double*golfcheck_reals){{{call};}}",
    ]
    return "\n".join(lines) + "\n"


def _slot(kind: Type, place: int, as_pointer: str = "") -> str:
    """Where template.c keeps a value of this type."""
    code, pointers = kind
    if pointers:
        return f"{as_pointer}golfcheck_integers[{place}]"
    if code in "fd":
        return f"golfcheck_reals[{place}]"
    return f"golfcheck_integers[{place}]"
