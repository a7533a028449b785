"""Edits that save bytes at once."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations, product

from golfcheck.shorten.edits.text import Span, Text, glued

DIGITS = [b"%d" % n for n in range(10)]
_WITH_ONE = b"""
    -X ~X [X] X*2 X*9 X*0 X+1 X-1 X%2 X>0 X<1 -~X ~-X {*X} [*X] X[0] X[1] X[1:] X[:1] X[-1] [X*2]
    [X]*9
"""
_WITH_TWO = b"X+Y X-Y X*Y X%Y X|Y X&Y X^Y X<Y X==Y X[Y]"
# Lengths of expressions. The longer one is, the less likely it is that a small one does its work.
_SHORT = 10
_MIDDLING = 16
_LONG = 30
_LONGEST_WRAPPING = 24
_LONGEST_REPEATING = 500  # beyond which the pattern below is slow
_REPEAT = re.compile(rb"(.{11,}?)\1+")  # of a piece that is long enough to pay for `eval`
_MOST_DELETED = 9  # tokens, with all that is in a pair of brackets as one
_CONSTANTS = b"-1 -2 -3 -9 ~9 10 11 12 15 16 20 30 99 [] () '' [0] {0} .5"


def deletions(text: Text) -> Iterator[bytes]:
    """Any run of tokens, and within a string any run of characters."""
    for first, (start, _) in enumerate(text.spans):
        for last in text.runs(first, _MOST_DELETED):
            yield text.replaced((start, text.spans[last][1]))
    for start, end in text.strings:
        for at, size in product(range(start + 1, end - 1), (1, 2, 3, 4)):
            if at + size < end:
                yield text.source[:at] + text.source[at + size :]


def unwrappings(text: Text) -> Iterator[bytes]:
    """A pair of brackets goes, with what is next to each; or an expression becomes its part."""
    spans = text.spans
    for opening, closing in text.partners.items():
        for before, inside, after in product(range(3), range(2), range(3)):
            first = max(0, opening - before)
            last = min(len(spans) - 1, closing + after)
            inner = text.source[spans[opening + inside][1] : spans[closing][0]]
            if not (before and after and inside):
                yield text.replaced((spans[first][0], spans[last][1]), inner)
    for (start, end), after in product(text.operands, (1, 2)):
        yield text.replaced((max(0, start - 1), end + after), text[start, end])
    for whole, part in permutations(text.operands, 2):
        before = part[0] - whole[0]
        after = whole[1] - part[1]
        if before > 0 and after > 0 and before + after < _LONGEST_WRAPPING and len(text[part]) > 2:
            yield text.replaced(whole, text[part])


def stand_ins(text: Text) -> Iterator[bytes]:
    """A variable or a digit for an expression."""
    for span in text.operands:
        if 1 < len(text[span]) < _LONG:
            digits = DIGITS[:2]
            if len(text[span]) < _SHORT:
                digits = DIGITS
            yield from (text.replaced(span, new) for new in (*text.variables, *digits))


def smaller_numbers(text: Text) -> Iterator[bytes]:
    for span, token in zip(text.spans, text.tokens, strict=True):
        if token.isdigit() and len(token) > 2:
            numbers = range(10 ** min(len(token) - 1, 3))
            yield from (text.replaced(span, b"%d" % number) for number in numbers)


def small_expressions(text: Text) -> list[bytes]:
    names = list(text.variables)[:8]
    found = [form.replace(b"X", name) for form in _WITH_ONE.split() for name in names]
    for form, (x, y) in product(_WITH_TWO.split(), permutations(names[:6], 2)):
        if x < y or form[1:2] not in b"*|&^=":
            found.append(form.translate(bytes.maketrans(b"XY", x[:1] + y[:1])))
    return sorted(found + _CONSTANTS.split(), key=len)


def _repeats(text: Text) -> Iterator[list[Span]]:
    groups = defaultdict(list)
    for span in text.operands:
        groups[text[span]].append(span)
    return (spans for spans in groups.values() if len(spans) > 1)


def everywhere(text: Text) -> Iterator[bytes]:
    """All the copies of an expression change at once."""
    news = [*text.variables, *DIGITS, *small_expressions(text)]
    for spans in _repeats(text):
        for new in news:
            if len(new) < len(text[spans[0]]) < _MIDDLING:
                yield text.all_replaced(dict.fromkeys(spans, new))


def fewer_variables(text: Text) -> Iterator[bytes]:
    """A variable loses its first value, and something that is at hand does its work."""
    news = [*text.variables, *DIGITS, *small_expressions(text)]
    for name, spans in text.variables.items():
        for start, end in text.operands:
            binding = re.search(rb"(,?)\b%s:?=\Z" % name, text.source[max(0, start - 5) : start])
            if not binding or text.source[end : end + 1] not in b",:;)]\n":
                continue
            whole = start - len(binding[0]), end + (text.source[end : end + 1] in b";\n")
            uses = [span for span in spans if not whole[0] <= span[0] < whole[1]]
            rests = [{whole: b""}, {(whole[0] + len(binding[1]), start): b""}]
            for rest, new in product(rests, news):
                (gone,) = rest
                if len(uses) * (len(new) - len(name)) < gone[1] - gone[0] and new != name:
                    yield text.all_replaced(rest | dict.fromkeys(uses, new))


def other_expressions(text: Text) -> Iterator[bytes]:
    """A small expression, or a piece from elsewhere in the answer, for a longer one."""
    news = [new for new in dict.fromkeys([*text.pieces, *small_expressions(text)]) if len(new) > 1]
    for span in text.operands:
        size = len(text[span])
        if size < _MIDDLING:
            yield from (text.replaced(span, new) for new in news if 0 < size - len(new) < _SHORT)


def borrowed_pieces(text: Text) -> Iterator[bytes]:
    """A piece of another answer, with this answer's variables for its own."""
    for other in text.others:
        pieces = [piece for piece in other.pieces if 2 * len(piece) < len(other.source)]
        for piece, span in product(pieces, text.operands):
            old = text[span]
            if 2 < len(piece) <= len(old) < len(piece) + _MIDDLING and _are_akin(piece, old):
                theirs = _names_in(piece, other)
                ours = _names_in(old, text)
                for names in permutations(ours[:4], len(theirs)):
                    yield text.replaced(
                        span, _renamed(piece, dict(zip(theirs, names, strict=True)))
                    )
                yield text.replaced(span, piece)


def _are_akin(one: bytes, other: bytes) -> bool:
    """Pieces that do the same work mostly share a third of their characters."""
    return 3 * len(set(one) & set(other)) >= len(set(one) | set(other))


def _names_in(piece: bytes, text: Text) -> list[bytes]:
    return [
        name for name in dict.fromkeys(re.findall(rb"[^\W\d]\w*", piece)) if name in text.variables
    ]


def _renamed(piece: bytes, names: dict[bytes, bytes]) -> bytes:
    return re.sub(rb"[^\W\d]\w*", lambda match: names.get(match[0], match[0]), piece)


def repeated_text(text: Text) -> Iterator[bytes]:
    """Text that comes twice or more in a row is multiplied, and given to `eval`."""
    source = text.source
    for start, end in [span for span in text.operands if len(text[span]) > _LONG] + _lambdas(text):
        code = source[start:end]
        if len(code) < _LONGEST_REPEATING and (match := _REPEAT.search(code)):
            quote = min(b'"', b"'", key=code.count)
            head = code[: match.start()]
            tail = code[match.end() :]
            parts = [quote + part + quote for part in (head, match[1], tail)]
            parts[1] += b"*%d" % (len(match[0]) // len(match[1]))
            new = b"+".join(part for part in parts if len(part) > 2)
            yield glued(source[:start], b"eval(%s)" % new, source[end:])


def _lambdas(text: Text) -> list[Span]:
    starts = (
        span[0] for span, token in zip(text.spans, text.tokens, strict=True) if token == b"lambda"
    )
    return [(start, len(text.source)) for start in starts]
