"""A source as tokens, and the runs of them that could be expressions."""

import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

Span = tuple[int, int]  # of bytes

LONGEST_TEXT = 3000  # bytes: some edits take a time that grows with its square
_LONGEST_OPERAND = 12  # tokens, with all that is in a pair of brackets as one
_MOST_VARIABLES = 14

_TOKEN = re.compile(rb"[A-Za-z_]\w*|\d+|\*\*|//|<<|>>|[<>=!:]=|[^ ]")
_STRING = re.compile(rb"""(?s)('''|\"\"\"|'|")(?:\\.|[^\\])*?\1""")
_KEYWORDS = {word.encode() for word in keyword.kwlist} - {b"True", b"False", b"None"}
_STOPS = {b"\n", b";", b":", b"=", b",", b"for", b"lambda", b"return", b":="}
_WORD = frozenset(b"_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
_BOUND = re.compile(rb"\b([A-Za-z_]\w?)\b(?![\"'])")
_ENDS_IN_NUMBER = re.compile(rb"(?<!\w)\d+\Z")
OPENING = (b"(", b"[", b"{")
CLOSING = (b")", b"]", b"}")


def glued(*pieces: bytes) -> bytes:
    """The pieces in a row, with a space between two only where their tokens would merge."""
    text = pieces[0]
    for piece in filter(None, pieces[1:]):
        if text[-1:] == b" " and text.rstrip(b" ")[-1:] not in (b"\n", b""):  # not an indentation
            text = text[:-1]
        if piece[:1] == b" " and text[-1:] != b"\n":
            piece = piece[1:]
        if text and piece and text[-1] in _WORD and piece[0] in _WORD:
            number = _ENDS_IN_NUMBER.search(text, max(0, len(text) - 20))
            if not number or piece[:1].isdigit() or (number[0], piece[:1]) == (b"0", b"o"):
                text += b" "
        text += piece
    return text


class Text:
    """`others` are further answers to the problem, which may lend pieces."""

    def __init__(self, source: bytes, others: Iterable["Text"] = ()) -> None:
        self.source = source
        self.others = list(others)
        self.spans = [match.span() for match in _TOKEN.finditer(source)]
        self.tokens = [source[start:end] for start, end in self.spans]

    def __getitem__(self, span: Span) -> bytes:
        return self.source[span[0] : span[1]]

    def replaced(self, span: Span, new: bytes = b"") -> bytes:
        return glued(self.source[: span[0]], new, self.source[span[1] :])

    def all_replaced(self, news: dict[Span, bytes]) -> bytes:
        """The spans must not overlap."""
        pieces: list[bytes] = []
        at = 0
        for (start, end), new in sorted(news.items()):
            pieces += self.source[at:start], new
            at = end
        return glued(*pieces, self.source[at:])

    @cached_property
    def strings(self) -> list[Span]:
        return [match.span() for match in _STRING.finditer(self.source)]

    @cached_property
    def partners(self) -> dict[int, int]:
        """For the position of each opening bracket, that of the one which closes it."""
        found = {}
        pending = []
        for at, token in enumerate(self.tokens):
            if token in OPENING:
                pending.append(at)
            elif token in CLOSING and pending:
                found[pending.pop()] = at
        return found

    def runs(self, first: int, most: int) -> Iterator[int]:
        """The last token of each run from `first` that closes its brackets, for up to `most`."""
        at = first
        for _ in range(most):
            if at == len(self.tokens) or self.tokens[at] in CLOSING:
                return
            at = self.partners.get(at, at)
            yield at
            at += 1

    def ends_a_value(self, at: int) -> bool:
        if at < 0:
            return False
        token = self.tokens[at]
        if token in (b'"', b"'"):
            return any(end == self.spans[at][1] for _, end in self.strings)
        return token in CLOSING or (token[0] in _WORD and token not in _KEYWORDS)

    @cached_property
    def operands(self) -> list[Span]:
        """The runs that may be read as an expression, such as `b+c` in `a*b+c`."""
        found = []
        tokens = self.tokens
        for first, token in enumerate(tokens):
            if self.ends_a_value(first - 1) or tokens[first - 1] == b".":
                continue
            if token in _KEYWORDS - {b"not"} or not (token[0] in _WORD or token in b"([{-~\"'"):
                continue
            for last in self.runs(first, _LONGEST_OPERAND):
                if tokens[last] in _STOPS:
                    break
                is_bound = tokens[last + 1 : last + 2] in ([b"="], [b":="])
                if self.ends_a_value(last) and not is_bound and not self._is_target(last):
                    found.append((self.spans[first][0], self.spans[last][1]))
        return found

    def _is_target(self, at: int) -> bool:
        """Whether this is among the variables of a loop or the parameters of a lambda."""
        while at >= 0 and (self.tokens[at] in (b",", b"*") or self.tokens[at] in self.variables):
            at -= 1
        return self.tokens[at] in (b"for", b"lambda")

    @cached_property
    def variables(self) -> dict[bytes, list[Span]]:
        """Where each short name stands, the most used first."""
        names = Counter(name for name in _BOUND.findall(self.source) if name not in _KEYWORDS)
        places = defaultdict(list)
        for at, token in enumerate(self.tokens):
            if token in names and self.tokens[at - 1] not in (b".", b"\\", b"import"):
                places[token].append(self.spans[at])
        return dict(sorted(places.items(), key=lambda pair: -len(pair[1]))[:_MOST_VARIABLES])

    @cached_property
    def pieces(self) -> list[bytes]:
        """The different operands, shortest first."""
        return sorted(dict.fromkeys(map(self.__getitem__, self.operands)), key=len)
