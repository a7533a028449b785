"""The range of some texts: a few words, an alphabet, or a pattern of parts and separators."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from typing import Any

from golfcheck.core.notation.flow import flow
from golfcheck.inputs.inference.sizes import length_bounds

Spec = dict[str, Any]
"""A range by its keys. A value is a nested Spec, a list of them, bounds as a pair, or YAML."""

_CLASSES = (string.ascii_lowercase, string.ascii_uppercase, string.digits)
_LIST_SEPARATORS = ("\n", ", ", ",", ";", " ")
_FIELD_SEPARATORS = ("/", ":", "-", ".", "x")  # as in a date, which has so many fields and no more
_NUMERAL = re.compile("0|-?[1-9][0-9]*")
_LONGEST_PATTERN = 2000
_BRACKETS = ("()", "[]", "{}", "<>")


class TextInference:
    """`everywhere` is all the text in the cases' inputs, and `constants` that in the reference."""

    def __init__(self, everywhere: Iterable[str], constants: Sequence[str], trusts_form: bool):
        self._counts = Counter("".join({word for text in everywhere for word in text.split()}))
        self._constants, self._trusts_form = constants, trusts_form

    def spec(self, texts: Sequence[str]) -> Spec:
        if words := self._vocabulary(texts):
            return {"one_of": flow(words)}
        lengths = length_bounds([len(text) for text in dict.fromkeys(texts)] or [1])
        if pattern := self._structure(list(dict.fromkeys(texts))):
            # A pattern's repeats multiply, and would reach far beyond the cases.
            longest = min(max(lengths[1], *map(len, texts)) + 2, _LONGEST_PATTERN)
            return {"pattern": flow(pattern), "length": (min(lengths[0], 1), longest)}
        return {"text": flow(self.alphabet(texts)), "length": lengths}

    def _vocabulary(self, texts: Sequence[str]) -> list[str]:
        """The words that the texts are drawn from, if they recur or the reference names them."""
        words = list(dict.fromkeys(texts))
        named = [word for word in words if len(word) > 1 and word in self._constants]
        if len(named) > 1 and 2 * len(named) > len(words):
            is_word = named[0].isalpha()
            alike = (text for text in self._constants if text.isalpha() == is_word)
            return list(dict.fromkeys([*words, *alike]))
        return words if len(words) > 1 and len(texts) >= 4 * len(words) else []

    def alphabet(self, texts: Iterable[str]) -> str:
        """The characters that were seen, with the rest of each class that was not used up."""
        seen = set("".join(texts))
        if not seen:
            return "".join(dict.fromkeys(string.ascii_lowercase + "".join(self._constants)))
        classes = (self._part_of(chars) for chars in _CLASSES if seen.intersection(chars))
        partners = (pair for pair in _BRACKETS if seen.intersection(pair))
        return "".join(dict.fromkeys("".join([*classes, *partners, *sorted(seen)])))

    def _part_of(self, chars: str) -> str:
        counts = {char: self._counts[char] for char in chars if char in self._counts}
        letters = "".join(text for text in self._constants if len(text) == 1)
        for named in map(set, (*self._constants, letters)):  # such as "IVXLCDM"
            if len(counts) > 2 and named >= counts.keys():
                return "".join(char for char in chars if char in named)
        # The share of characters that occur just once estimates the chance of a new one.
        once, total = sum(count == 1 for count in counts.values()), sum(counts.values())
        if 10 * once < total >= 8 and 2 * len(counts) < len(chars):
            return "".join(counts)
        has_digits = chars.isalpha() and any(map(str.isdecimal, self._counts))
        is_hex = has_digits and counts and max(counts) <= chars[5]
        return chars[:6] if is_hex else chars

    def _structure(self, texts: Sequence[str]) -> str | None:
        """A pattern, if the texts are more than characters in any order."""
        if "" in texts:
            inner = self._structure([text for text in texts if text])
            return inner and f"({inner})?"
        if not texts:
            return None
        if all(text.endswith("\n") for text in texts):
            return self._pattern([text[:-1] for text in texts]) + r"\n"
        if self._trusts_form and (nested := _balanced(texts)):
            return nested
        for separator in (*_LIST_SEPARATORS, *_FIELD_SEPARATORS):
            if pattern := self._separated(texts, separator):
                return pattern
        long = sum(len(text) > 1 for text in texts)
        return self._numerals(texts) if long >= 4 else None

    def _separated(self, texts: Sequence[str], separator: str) -> str | None:
        rows = [text.split(separator) for text in texts]
        parts, counts = [part for row in rows for part in row], set(map(len, rows))
        are_numbers = all(part.lstrip("-").isdecimal() for part in parts)
        columns = zip(*rows, strict=False) if len(counts) == 1 < len(rows) else ()
        has_numbers = are_numbers or any("".join(column).isdecimal() for column in columns)
        is_plain = has_numbers or separator == "\n"  # that it separates, on however few cases
        if "" in parts or counts == {1} or not (is_plain or len(parts) - len(rows) > 2):
            return None
        between, is_list = _escaped(separator), separator in _LIST_SEPARATORS
        has_fields = len(rows) > 2 or (is_plain and (len(rows) > 1 or max(counts) < 3))
        if len(counts) == 1 and (has_fields or not is_list) and max(counts) <= 20:
            if is_list or are_numbers:
                if are_numbers and _are_padded(parts):  # as in 12:05
                    return between.join([self._pattern(parts)] * max(counts))
                return between.join(map(self._pattern, zip(*rows, strict=True)))
        elif is_list:
            part = self._pattern(parts)
            return f"{part}({between}{part})*"
        return None

    def _pattern(self, texts: Sequence[str]) -> str:
        if words := self._vocabulary(texts):
            return f"({'|'.join(map(_escaped, words))})"
        if pattern := self._numerals(texts) or self._structure(list(dict.fromkeys(texts))):
            return pattern
        shortest, longest = length_bounds([len(text) for text in set(texts)])
        longest = max(longest, *map(len, texts)) if shortest < 2 else longest
        if all(text.isdecimal() for text in texts):
            longest = max(map(len, texts))
            shortest = longest if _are_padded(texts) else shortest
        return _class(self.alphabet(texts)) + _repeat(shortest, longest)

    def _numerals(self, texts: Sequence[str]) -> str | None:
        if not all(map(_NUMERAL.fullmatch, texts)):
            return None
        digits = self._part_of(string.digits)
        if not digits.strip("0"):
            return "0"
        more = max(len(text.lstrip("-")) for text in texts) - 1
        sign = "-?" if any(text[0] == "-" for text in texts) else ""
        rest = _class(digits) + _repeat(0, more) if more else ""
        pattern = sign + _class(digits.lstrip("0")) + rest
        return f"(0|{pattern})" if "0" in texts else pattern


def _are_padded(numerals: Sequence[str]) -> bool:
    """Whether all have one width, for which some have zeros in front."""
    return len(set(map(len, numerals))) == 1 and any(text[0] == "0" for text in numerals)


def _balanced(texts: Sequence[str]) -> str | None:
    """For texts of one kind of bracket, perhaps in groups, which are all balanced."""
    chars = set("".join(texts))
    pair = next((pair for pair in _BRACKETS if chars - {" "} == set(pair)), None)
    if not pair or len(texts) < 2:
        return None
    groups = [group for text in texts for group in text.split(" ")]
    depths = [[*accumulate(1 if char == pair[0] else -1 for char in group)] for group in groups]
    if not all(steps and min(steps) == steps[-1] == 0 for steps in depths):
        return None
    opener, closer = map(_escaped, pair)
    group = opener + closer
    for _ in range(max(3, *map(max, depths)) - 1):
        group = f"{opener}({group})*{closer}"
    if any(steps.count(0) > 1 for steps in depths):
        group = f"({group})+"
    return f"{group}( {group})*" if " " in chars else group


def _escaped(text: str) -> str:
    return re.sub(r"[][\\^$.|?*+(){}]", r"\\\g<0>", text).replace("\n", r"\n")


def _class(alphabet: str) -> str:
    """`[a-z_]` for those characters."""
    parts = []
    for _, pairs in groupby(enumerate(alphabet), lambda pair: ord(pair[1]) - pair[0]):
        run = [re.sub(r"[][\\^-]", r"\\\g<0>", char).replace("\n", r"\n") for _, char in pairs]
        parts.append(f"{run[0]}-{run[-1]}" if len(run) > 3 else "".join(run))
    return f"[{''.join(parts)}]"


def _repeat(fewest: int, most: int) -> str:
    if most > 100:
        return "+" if fewest else "*"
    if most == 1:
        return "" if fewest else "?"
    return f"{{{most}}}" if fewest == most else f"{{{fewest},{most}}}"
