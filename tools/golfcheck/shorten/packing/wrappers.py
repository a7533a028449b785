"""Self-extracting programs, and how to take one apart again."""

import ast
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from operator import mul

import zopfli.zlib

from golfcheck.core.files import MAX_SOURCE
from golfcheck.shorten.packing.deflate import LONGEST_SOURCE
from golfcheck.shorten.syntax.literals import spell
from golfcheck.shorten.syntax.program import Program
from golfcheck.shorten.syntax.trees import parse

_STRATEGIES = (
    zlib.Z_DEFAULT_STRATEGY,
    zlib.Z_FILTERED,
    zlib.Z_HUFFMAN_ONLY,
    zlib.Z_RLE,
    zlib.Z_FIXED,
)
_MOST_WORK = 4_000_000  # bytes times iterations, for a call of zopfli, which cannot be interrupted
_NO_VALUE = {"print", "exec", "exit", "quit", "write", "writelines"}
_FIRST_IMPORT = re.compile(rb"import ([\w.,]+)(?:\n|; *)")
_DEFLATED = re.compile(
    rb'(?s)#coding:L1\nimport zlib(,[\w.,]+)?\nexec\(zlib\.decompress\(bytes\((.*),"L1"\),-\d+\)\)'
)
# Controls, and what Unicode says is no character: sites drop or refuse them.
_UNPOSTABLE = re.compile(
    "[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\\u2028\\u2029\\ud800-\\udfff\\ufdd0-\\ufdef\\ufeff"
    + "".join(chr(plane << 16 | low) for plane in range(17) for low in (0xFFFE, 0xFFFF))
    + "]"
)
# A character's remainders by 97, 98 and 99 are three bytes. The second way reaches tab and newline.
_THIRDS = ("ord(c)%i+32", "(ord(c)%i+23)%118+9")
_MODULI = b"abc"
_ROOM_TO_LIFT = 2**17  # below this, a code plus their product is still in Unicode


@dataclass(frozen=True)
class Payload:
    """What is packed, and the call that runs it, with {} in its place."""

    source: bytes
    call: str = "exec({})"
    modules: str = "zlib"  # that the wrapper imports

    def with_imports_outside(self) -> "Payload":
        """`,re` in the wrapper is shorter than `import re` deflated."""
        if match := _FIRST_IMPORT.match(self.source):
            modules = f"{self.modules},{match[1].decode()}"
            return replace(self, source=self.source[match.end() :], modules=modules)
        return self


def payload(source: bytes) -> Payload:
    """A source, such that the wrapper has the value of its bare function, if it has one."""
    program = Program(parse(source))
    body = program.tree.body
    places = [place for place, node in enumerate(body) if _may_be_the_answer(node, program)]
    if not places:
        return Payload(source)
    if len(body) == 1:
        with suppress(SyntaxError):  # as by a semicolon at its end
            parse(source, "eval")
            return Payload(source, "eval({})")
    name = program.fresh()
    bare = body[places[-1]]
    start = sum(map(len, source.splitlines(keepends=True)[: bare.lineno - 1]))
    # The column counts bytes of UTF-8, which the file need not be in; so each place is tried.
    wanted = ast.dump(parse(f"{name}={ast.unparse(bare)}").body[0])
    for at in range(start + bare.col_offset + 3, start - 1, -1):
        named = source[:at] + f"{name}=".encode() + source[at:]
        with suppress(SyntaxError, IndexError):
            if ast.dump(parse(named).body[places[-1]]) == wanted:
                return Payload(named, f"exec({{}})or {name}")
    raise SyntaxError("its bare function cannot be given a name")


def _may_be_the_answer(statement: ast.stmt, program: Program) -> bool:
    if not isinstance(statement, ast.Expr):
        return False
    # A call in the middle of a file is there for its effect, unless it makes a lambda.
    is_last = statement is program.tree.body[-1]
    value = statement.value
    has_lambda = any(isinstance(node, ast.Lambda) for node in ast.iter_child_nodes(value))
    is_for_effect = isinstance(value, ast.Call) and not (is_last or has_lambda)
    return not is_for_effect and _may_be_function(value, program)


def _may_be_function(value: ast.expr, program: Program) -> bool:
    match value:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            own = [f for f in program.of(ast.FunctionDef) if f.name == name]
            returns = (n.value for f in own for n in ast.walk(f) if isinstance(n, ast.Return))
            if own:
                return any(returns)
            return name not in _NO_VALUE
        case ast.BoolOp(_, [*_, result]) | ast.NamedExpr(_, result):
            return _may_be_function(result, program)
        case ast.IfExp(_, one, other):
            return _may_be_function(one, program) or _may_be_function(other, program)
    return isinstance(value, ast.Lambda | ast.Name | ast.Attribute | ast.Subscript | ast.Call)


def by_zlib(source: bytes, level: int = 9, memory: int = 9, strategy: int = 0) -> bytes:
    stream = zlib.compressobj(level, zlib.DEFLATED, -15, memory, strategy)
    return stream.compress(source) + stream.flush()


def by_zopfli(source: bytes, iterations: int = 15, split: bool = True) -> bytes:
    packed = zopfli.zlib.compress(source, numiterations=iterations, blocksplitting=split)
    return bytes(packed[2:-4])  # less the header and the checksum


def streams(source: bytes) -> Iterator[bytes]:
    """Raw deflate streams, the cheap ones first. The shortest may not be so once it is escaped."""
    yield by_zlib(source)
    yield by_zopfli(source)
    for settings in product((9, 4), (9, 3), _STRATEGIES):
        yield by_zlib(source, *settings)
    for iterations in (1, 3, 8, 30, 100, 300):
        if LONGEST_SOURCE < len(source) < _MOST_WORK / iterations:
            yield from (by_zopfli(source, iterations, split) for split in (False, True))


def _inflating(load: Payload, stream: bytes, data: str) -> str:
    window = -15
    with suppress(zlib.error):  # the small window saves a byte, and does for all but long sources
        if zlib.decompress(stream, -9) == load.source:
            window = -9
    return f"import {load.modules}\n" + load.call.format(f"zlib.decompress({data},{window})")


def deflated(load: Payload, stream: bytes) -> bytes:
    """The program that inflates a stream of the payload."""
    data = f'bytes({spell(stream.decode("latin-1"))},"L1")'
    return f"#coding:L1\n{_inflating(load, stream, data)}".encode("latin-1")


def deflated_as_text(load: Payload, stream: bytes) -> Iterator[bytes]:
    """The same in UTF-8, with two bytes of the stream in each character."""
    even = stream + b"a" * (len(stream) % 2)  # zlib ignores what follows a stream
    pairs = (int.from_bytes(even[at : at + 2], "little") for at in range(0, len(even), 2))
    lifted = "".join(chr(pair + 0x10000) for pair in pairs)
    for data in [*_as_pairs(even), f'bytes(ord(c)>>i&255for c in"{lifted}"for i in(0,8))']:
        yield _inflating(load, stream, data).encode()


def as_text(load: Payload) -> Iterator[bytes]:
    """Programs that hold two or three bytes of the payload in each character."""
    for lead in (b"", b"\n"):  # some pairs are no character, and a shift may avoid them
        data = lead + load.source
        for pairs in _as_pairs(data + b"\n" * (len(data) % 2)):
            yield load.call.format(pairs).encode()
    for triples in _as_triples(load.source + b" " * (-len(load.source) % 3)):
        yield load.call.format(triples).encode()


def _as_pairs(data: bytes) -> Iterator[str]:
    with suppress(UnicodeDecodeError):
        yield f'bytes({spell(data.decode("utf-16-le"))},"u16")[2:]'


def _as_triples(data: bytes) -> Iterator[str]:
    whole = prod(_MODULI)
    units = [whole // m * pow(whole // m, -1, m) for m in _MODULI]  # the Chinese remainder theorem
    for formula in _THIRDS:
        rests = {eval(formula, {"c": chr(n), "i": whole}): n for n in range(min(_MODULI))}
        if rests.keys() >= set(data):
            triples = zip(*[map(rests.__getitem__, data)] * 3, strict=True)
            codes = [sum(map(mul, triple, units)) % whole for triple in triples]
            text = spell("".join(map(_postable_character, codes)))
            yield f'bytes({formula}for c in{text}for i in b"{_MODULI.decode()}")'


def _postable_character(code: int) -> str:
    """Adding the moduli's product changes no remainder, and gets past controls and surrogates."""
    if code < _ROOM_TO_LIFT and _UNPOSTABLE.match(chr(code)):
        code += prod(_MODULI)
    return chr(code)


def is_postable(source: bytes) -> bool:
    """Whether it is text that a site will take as it is."""
    return not _UNPOSTABLE.search(source.decode(errors="surrogateescape"))


def unpacked(packed: bytes) -> bytes:
    """The source that a wrapper from this module would run, as Python reads the wrapper."""
    call = next(node for node in ast.walk(parse(packed)) if isinstance(node, ast.Call))
    return eval(compile(ast.Expression(call.args[0]), "", "eval"), {"zlib": zlib})  # type: ignore[no-any-return]


def opened(source: bytes) -> bytes:
    """What a user's file holds, if it is packed already, and else the file. Nothing is run."""
    if match := _DEFLATED.fullmatch(source):
        with suppress(SyntaxError, ValueError, zlib.error):
            match parse(match[2].decode("latin-1"), "eval").body:
                case ast.Constant(str(text)):
                    inflater = zlib.decompressobj(-15)
                    inner = inflater.decompress(text.encode("latin-1"), MAX_SOURCE)
                    if inflater.eof and parse(inner) and b"zlib" not in inner:
                        if match[1]:
                            return b"import %s\n%s" % (match[1][1:], inner)
                        return inner
    return source
