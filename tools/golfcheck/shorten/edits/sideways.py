"""Edits that mostly save nothing, but that may make a saving possible."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise, permutations, product
from random import Random

from golfcheck.shorten.edits.shrinking import (
    DIGITS,
    deletions,
    small_expressions,
    stand_ins,
    unwrappings,
)
from golfcheck.shorten.edits.text import Text
from golfcheck.shorten.syntax.trees import parse
from golfcheck.shorten.version import change

_OPERATORS = b"+ - * % & | ^ < > / // >> << ** == != <= >= or in and is".split()
_FAMILIES = [
    b"id abs all any int len max min set str sum zip map bool list sorted filter".split(),
    b"pop get find count index split strip __eq__".split(),
    [b"-", b"~"],
]
_MOST_FIRST_EDITS = 1000
# In bytes.
_SMALL_SAVING = 4
_LONGEST_SIGN = 5  # with its spaces
_NEAR = 7
_LONGEST_REPLACED = 8
_LONGEST_MOVED = 11
_SUFFIX_REACH = 20
_PREFIX_REACH = 40


def _alternatives(text: Text, at: int) -> list[bytes]:
    """The tokens that could stand in a token's place, and are no longer."""
    token = text.tokens[at]
    if token.isdigit():
        near = [b"%d" % (int(token[:99]) + step) for step in (-1, 1, -2, 2, -3, 3, -4, 4)]
        found = [*DIGITS, *near, *text.variables]
    elif token in text.variables:
        found = [*text.variables, *DIGITS[:3]]
    elif token in _OPERATORS and text.ends_a_value(at - 1):
        found = _OPERATORS
    else:
        found = next((family for family in _FAMILIES if token in family), [])
    room = len(token) + token.isalpha() * (token in _OPERATORS)
    return [new for new in found if new != token and len(new) <= room]


def other_tokens(text: Text) -> Iterator[bytes]:
    for at, span in enumerate(text.spans):
        yield from (text.replaced(span, new) for new in _alternatives(text, at))
    for opening, closing in text.partners.items():
        for pair in (b"()", b"[]", b"{}"):
            yield text.all_replaced({text.spans[opening]: pair[:1], text.spans[closing]: pair[1:]})


def other_terms(text: Text) -> Iterator[bytes]:
    """An operator and its number change together, as `-97` to `+7` may before `%26`."""
    for at, (sign, number) in enumerate(pairwise(text.tokens)):
        if sign in _OPERATORS and number.isdigit() and len(sign + number) > 2:
            span = text.spans[at][0], text.spans[at + 1][1]
            yield from (text.replaced(span, a + b) for a, b in product(_OPERATORS[:9], DIGITS))


def swaps(text: Text) -> Iterator[bytes]:
    """Two expressions that have only an operator or a comma between them change places."""
    for one, other in permutations(text.operands, 2):
        if 0 < other[0] - one[1] <= _LONGEST_SIGN and text[one[1], other[0]].strip() in (
            *_OPERATORS,
            b",",
        ):
            yield text.all_replaced({one: text[other], other: text[one]})


def moved_suffixes(text: Text) -> Iterator[bytes]:
    """A suffix such as `+1` or `[::-1]` goes to the end of another expression."""
    ends = [span[1] for at, span in enumerate(text.spans) if text.ends_a_value(at)]
    for first, token in enumerate(text.tokens):
        if not (text.ends_a_value(first - 1) and (token == b"[" or token in _OPERATORS)):
            continue
        for last in text.runs(first, 3):
            piece = start, stop = text.spans[first][0], text.spans[last][1]
            if text.ends_a_value(last) and stop - start <= _LONGEST_MOVED:
                for end in (end for end in ends if not start <= end <= stop):
                    if token == b"[" or abs(end - start) < _SUFFIX_REACH:
                        yield text.all_replaced({piece: b"", (end, end): text[piece]})


def moved_prefixes(text: Text) -> Iterator[bytes]:
    """A start such as `2*` or `[0]+` goes before another expression."""
    starts = dict.fromkeys(start for start, _ in text.operands)
    for start, end in text.operands:
        if end - start <= _LONGEST_MOVED and text.source[end : end + 1] in (
            b"+",
            b"*",
            b"-",
            b"&",
            b"|",
        ):
            piece = start, end + 1
            for other in starts:
                if not start <= other <= end + 1 and abs(other - start) < _PREFIX_REACH:
                    yield text.all_replaced({piece: b"", (other, other): text[piece]})


def moved_walruses(text: Text) -> Iterator[bytes]:
    """`:=` goes to another place, where it may need no brackets."""
    for opening, closing in text.partners.items():
        if text.tokens[opening + 2 : opening + 3] != [b":="]:
            continue
        name = text.tokens[opening + 1]
        whole = (text.spans[opening][0], text.spans[closing][1])
        value = text[text.spans[opening + 2][1], whole[1] - 1]
        if text.ends_a_value(opening - 1) or text.tokens[opening] != b"(":
            whole = whole[0] + 1, whole[1] - 1
        for span in text.operands:
            if span[1] <= whole[0] or whole[1] <= span[0]:
                new = text[span]
                stays = [value]
                if new == name:
                    new = value
                    stays = [name, value]
                for stay, form in product(stays, (b"%s:=%s", b"(%s:=%s)")):
                    yield text.all_replaced({whole: stay, span: form % (name, new)})
            elif span[0] <= whole[0] and whole[1] <= span[1]:
                start = span[0], span[0]
                if span[0] < whole[0]:
                    yield text.all_replaced({whole: value, start: name + b":="})


def longer_expressions(text: Text) -> Iterator[bytes]:
    """A small expression for one that is no longer, as a way out of a dead end."""
    news = list(dict.fromkeys([*text.pieces, *small_expressions(text)]))
    for span in text.operands:
        size = len(text[span])
        if 1 < size <= _LONGEST_REPLACED:
            yield from (text.replaced(span, new) for new in news if size <= len(new) <= size + 1)


def shared_names(text: Text) -> Iterator[bytes]:
    """Two variables take one name, which may save setting one of them, or make text repeat."""
    for old, new in permutations(text.variables, 2):
        if re.search(rb"for[ *]%s\b|\b%s:?=" % (old, old), text.source):
            yield text.all_replaced(dict.fromkeys(text.variables[old], new))


def paired_numbers(text: Text) -> Iterator[bytes]:
    """Two numbers change together, as those of a hash or of a counter must."""
    numbers = [span for span in text.spans if text[span].isdigit()]
    for pair in combinations(numbers, 2):
        for long, other in (pair, pair[::-1]):
            if len(text[long]) == 2 and len(text[other]) <= 2:
                others = DIGITS
                if abs(long[0] - other[0]) <= _NEAR and len(text[other]) == 2:
                    others = [b"%d" % n for n in range(100)]
                for one, two in product(DIGITS, others):
                    yield text.all_replaced({long: one, other: two})


def double_edits(text: Text) -> Iterator[bytes]:
    """A small saving that fails alone, with a token nearby changed to make up for it."""
    source = text.source
    rng = Random(text.source)
    savings = [*deletions(text), *unwrappings(text), *stand_ins(text)]
    savings = [new for new in dict.fromkeys(savings) if 0 < len(source) - len(new) <= _SMALL_SAVING]
    for new in rng.sample(savings, len(savings))[:_MOST_FIRST_EDITS]:
        if not _compiles(new):
            continue
        shorter = Text(new)
        place = new.find(change(source, new, 8)[1]) + 8
        for at, span in enumerate(shorter.spans):
            if abs(span[0] - place) < _NEAR:
                yield from (shorter.replaced(span, other) for other in _alternatives(shorter, at))


def _compiles(source: bytes) -> bool:
    try:
        parse(source)
    except SyntaxError:
        return False
    return True
