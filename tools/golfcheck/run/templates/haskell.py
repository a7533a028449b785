"""Haskell: a file with no `main` gets one, which hands its function to Golfcheck.hs.

The function's own type says how each argument is read, so one compilation serves every form.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import dedent
from typing import Any

from golfcheck.core.outcomes import Printed
from golfcheck.core.values import leaves
from golfcheck.run.templates.drafts import Callee, Draft, Prepared, depth_of, succeeded
from golfcheck.run.toolchains import Missing

_SYMBOL = r"""(?:[^\w\s()\[\]{},;`"'])"""
_TOKEN = re.compile(
    rf"(?P<comment>\{{-.*?(?:-\}}|\Z)|--+(?!{_SYMBOL})[^\n]*)"
    rf"""|"(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.[^']{{0,8}})'|\d+|\w[\w']*|{_SYMBOL}+|\S""",
    re.DOTALL,
)
_OPENS_A_BLOCK = {"let", "where", "do", "of"}  # in which a semicolon ends no declaration
_STARTS_AN_EXPRESSION = {"let", "where", "do", "case", "if", "\\"}
_DEFINES_NO_VALUE = {"data", "type", "newtype", "class", "instance", "default", "deriving"}
_DEFINES_NO_VALUE |= {"foreign", "infix", "infixl", "infixr", "import", "module"}
_NO_OPERATORS = {"@", "~", ":", "::"}
_BARE = "golfcheck'answer"  # the name that a bare expression is given
_TEMPLATE = "Golfcheck"


@dataclass
class _Piece:
    """One declaration at the top level, or a bare expression."""

    line: int
    start: int
    end: int = 0
    text: str = ""
    tokens: list[tuple[str, int]] = field(default_factory=list)  # each with its depth in brackets

    @property
    def keyword(self) -> str:
        return self.tokens[0][0]

    @property
    def left_side(self) -> list[tuple[str, int]] | None:
        """The tokens before its `=` or its first guard, if it is an equation."""
        if self.keyword in _DEFINES_NO_VALUE:
            return None
        for place, (token, depth) in enumerate(self.tokens):
            if not depth and token in _STARTS_AN_EXPRESSION:
                break
            if not depth and token in ("=", "|"):
                return self.tokens[:place]
        return None

    @property
    def name(self) -> str | None:
        """What it defines: f in `f x=`, and % in `a%b=`, `(%)=` and `(a%b)c=`."""
        left = self.left_side
        if not left:
            return None
        outer = [token for token, depth in left if not depth]
        if "`" in outer[:-1]:
            return outer[outer.index("`") + 1]
        if _is_name(self.keyword) or any(map(_is_operator, outer)):
            return next(filter(_is_operator, outer), self.keyword)
        return next(filter(_is_operator, [token for token, _ in left]), None)

    def is_expression(self, defined: Collection[str]) -> bool:
        if self.left_side is not None or self.keyword in _DEFINES_NO_VALUE:
            return False
        return not any(name in defined for name in self.typed_names)

    @property
    def typed_names(self) -> list[str]:
        """The names whose type it states, if it is a signature."""
        words = [token for token, _ in self.tokens]
        if "::" not in words:
            return []
        subjects = "".join(words[: words.index("::")]).split(",")
        return [subject.removeprefix("(").removesuffix(")") for subject in subjects]


def _is_name(token: str) -> bool:
    return token[0].islower() or token[0] == "_"


def _is_operator(token: str) -> bool:
    return bool(re.fullmatch(f"{_SYMBOL}+", token)) and token not in _NO_OPERATORS


def _pieces(text: str) -> list[_Piece]:
    """A piece starts at the left margin, or after a semicolon that is in no block."""
    pieces: list[_Piece] = []
    line = 1
    start = 0
    depth = 0
    is_in_block = False
    has_ended = True
    for match in _TOKEN.finditer(text):
        token = match[0]
        if match["comment"]:
            continue
        if has_ended or (not depth and text[match.start() - 1] == "\n"):
            line += text.count("\n", start, match.start())
            start = match.start()
            pieces.append(_Piece(line, start))
            is_in_block = False
        has_ended = token == ";" and not depth and not is_in_block
        if has_ended:
            continue
        is_in_block |= not depth and token in _OPENS_A_BLOCK
        depth -= token in (")", "]", "}")
        pieces[-1].tokens.append((token, depth))
        depth += token in ("(", "[", "{")
        pieces[-1].end = match.end()
    for piece in pieces:
        piece.text = text[piece.start : piece.end]
    return [piece for piece in pieces if piece.tokens]


def prepare(draft: Draft) -> Prepared:
    text = _with_sections_kept(dedent(draft.text.removeprefix("\ufeff")))
    draft.write(draft.source.name, text)
    if re.search(r"\bmain\b", text) and not draft.is_function:
        as_program = draft.compile(draft.source)
        if succeeded(as_program) or "main" in [piece.name for piece in _pieces(text)]:
            return as_program, None
    pieces = [p for p in _pieces(text) if p.name != "main" and "main" not in p.typed_names]
    uses: dict[str, set[str]] = defaultdict(set)
    for piece in pieces:
        if piece.name:
            uses[piece.name].update(token for token, _ in piece.tokens)
    bare = [piece for piece in pieces if piece.is_expression(uses)][-1:]
    names = [name for name in draft.likeliest_first(uses) if name in uses]
    if bare and not draft.entry:
        bare[0].text = f"{_BARE}=\n " + bare[0].text.replace("\n", "\n ")
        bare[0].line -= 1
        names = [_BARE]
    if not names:
        return draft.compile(draft.source), None

    draft.install(f"{_TEMPLATE}.hs")
    for function in _typings(f"({names[0]})", draft):
        module = draft.write("function.hs", _module(text, pieces, function, draft))
        said = draft.compile(module, f"-i{module.parent}")
        if succeeded(said):
            break
    if isinstance(said, Printed) and _are_all_about_the_template(said.stderr):
        raise Missing("golfcheck cannot call a function of its type; give it a footer with a main")
    labels = ["the expression"] if names == [_BARE] else names
    return said, Callee([str(draft.binary)], labels, alike=("characters",))


def _are_all_about_the_template(complaints: str) -> bool:
    """Then the answer itself compiles, and only our call of it does not."""
    errors = complaints.split(": error:")[1:]
    return bool(errors) and all(f"{_TEMPLATE}." in error for error in errors)


def _with_sections_kept(text: str) -> str:
    """By the standard, and up to GHC 8, `(!0)` is a section. Later versions need a space in it."""

    def spaced(token: re.Match[str]) -> str:
        if token[0] == "!" and text.endswith("(", 0, token.start()):
            return "! "
        return token[0]

    return _TOKEN.sub(spaced, text)


def _typings(function: str, draft: Draft) -> Iterator[str]:
    """A function of any number would be given Integer, so Double is tried first where it is due."""
    parameters = []
    patterns = []
    for place, column in enumerate(zip(*draft.inputs, strict=False)):
        parameters.append(f"golfcheck'{place}")
        depth = max(map(depth_of, column))
        annotation = ""
        if _holds(column, float):
            annotation = "::" + "[" * depth + "Double" + "]" * depth
        patterns.append(f"({parameters[-1]}{annotation})")
    if _holds(draft.inputs, float):
        yield f"(\\{' '.join(parameters)}->{function}{''.join(patterns)})"
    yield function


def _holds(value: Any, kind: type) -> bool:
    return any(isinstance(leaf, kind) for leaf in leaves(value))


def _module(text: str, pieces: Sequence[_Piece], function: str, draft: Draft) -> str:
    """The answer with its imports first, wherever it has them, and with a `main`."""
    imports = [piece for piece in pieces if piece.keyword == "import"]
    others = [piece for piece in pieces if piece.keyword not in ("import", "module")]
    lines = ["{-# LANGUAGE ExtendedDefaultRules #-}"]
    lines += re.findall(r"(?i)\{-#\s*+(?:LANGUAGE|OPTIONS)[^#]*+#-\}", text)
    lines.append(f"import qualified {_TEMPLATE}")
    for piece in imports + others:
        lines += [f'{{-# LINE {piece.line} "{draft.source}" #-}}', piece.text]
    if not any(piece.keyword == "default" for piece in others):
        # A type that the function leaves open is the first of these that suits it.
        types = [f"{_TEMPLATE}.Value"]
        if _holds([draft.inputs, draft.result], str):
            types.append(f"{_TEMPLATE}.Char")
        lines.append(f"default ({', '.join(types)}, Integer, Double, [])")
    lines.append(f"main={_TEMPLATE}.serve {function}")
    return "\n".join(lines) + "\n"
