"""The range of some texts: a few words, an alphabet, or a pattern of parts and separators."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

from golfcheck.core.notation.flow import flow
from golfcheck.inputs.inference.shapes import Spec, length_bounds

_CLASSES = (string.ascii_lowercase, string.ascii_uppercase, string.digits)
_LIST_SEPARATORS = ("\n", ", ", ",", ";", " ")
_FIELD_SEPARATORS = ("/", ":", "-", ".", "x")  # as in a date, which has so many fields and no more
_NUMERAL = re.compile("0|-?[1-9][0-9]*")
_BRACKETS = ("()", "[]", "{}", "<>")
_HEX_LETTERS = 6

# How much must be seen, to believe in a rule.
_USES_OF_A_WORD = 4  # on average, for a vocabulary
_FEWEST_OF_AN_ALPHABET = 3  # different characters, for an alphabet that the reference names
_FEWEST_CHARACTERS = 8  # for an alphabet that is just those seen
_MOST_UNSEEN_SHARE = 0.1  # for the same: the chance that the next character would be a new one
_FEWEST_NUMERALS = 4  # of several digits, for numbers that are written as text
_FEWEST_SEPARATORS = 3  # between words
_FEWEST_RECORDS = 3  # with as many parts each, for fields
_MOST_FIELDS = 20  # more parts are a list, even if there are always as many

# How far a pattern goes.
_LEAST_NESTING = 3  # of brackets
_EXTRA_LENGTH = 2  # beyond the longest text, which is room for a separator and one more part
_LONGEST_PATTERN = 2000  # characters of a text, since the matches of each length are counted
_LONGEST_REPEAT = 100  # a longer one would make the automaton too large, so it is left open
_SHORTEST_SPAN = 4  # characters in a row that are written as in `a-d`


class TextInference:
    """`everywhere` is all the text in the cases' inputs, and `constants` that in the reference."""

    def __init__(self, everywhere: Iterable[str], constants: Sequence[str], trusts_form: bool):
        words = {word for text in everywhere for word in text.split()}
        self._counts = Counter("".join(words))
        self._constants = constants
        self._trusts_form = trusts_form

    def spec(self, texts: Sequence[str]) -> Spec:
        words = self._vocabulary(texts)
        if words:
            return {"one_of": flow(words)}
        different = _unique(texts)
        lengths = [len(text) for text in different]
        shortest, longest = length_bounds(lengths)
        pattern = self._structure(different)
        if not pattern:
            return {"text": flow(self.alphabet(texts)), "length": (shortest, longest)}
        # A pattern's repeats multiply, and would reach far beyond the cases.
        longest = min(max(longest, *lengths) + _EXTRA_LENGTH, _LONGEST_PATTERN)
        return {"pattern": flow(pattern), "length": (min(shortest, 1), longest)}

    def _vocabulary(self, texts: Sequence[str]) -> list[str]:
        """The words that the texts are drawn from, if they recur or the reference names them."""
        words = _unique(texts)
        named = [word for word in words if len(word) > 1 and word in self._constants]
        most_are_named = len(named) > len(words) / 2
        if len(named) > 1 and most_are_named:
            alike = [text for text in self._constants if text.isalpha() == named[0].isalpha()]
            return _unique(words + alike)
        if len(words) > 1 and len(texts) >= _USES_OF_A_WORD * len(words):
            return words
        return []

    def alphabet(self, texts: Iterable[str]) -> str:
        """The characters that were seen, with the rest of each class that was not used up."""
        seen = set("".join(texts))
        if seen:
            parts = [self._part_of(chars) for chars in _CLASSES if seen.intersection(chars)]
            parts += [pair for pair in _BRACKETS if seen.intersection(pair)]
            parts += sorted(seen)
        else:
            parts = [string.ascii_lowercase, *self._constants]
        return "".join(_unique("".join(parts)))

    def _part_of(self, chars: str) -> str:
        """Those of a class of characters that an input may have."""
        seen = "".join(char for char in chars if char in self._counts)
        if len(seen) >= _FEWEST_OF_AN_ALPHABET:
            single_letters = "".join(text for text in self._constants if len(text) == 1)
            for named in (*self._constants, single_letters):  # such as "IVXLCDM"
                if set(named).issuperset(seen):
                    return "".join(char for char in chars if char in named)
        # The share of characters that occur just once estimates the chance of a new one.
        counts = [self._counts[char] for char in seen]
        total = sum(counts)
        seen_enough = total >= _FEWEST_CHARACTERS and counts.count(1) / total < _MOST_UNSEEN_SHARE
        uses_few = len(seen) < len(chars) / 2
        if seen_enough and uses_few:
            return seen
        hex_letters = chars[:_HEX_LETTERS]
        beside_digits = chars.isalpha() and any(map(str.isdecimal, self._counts))
        if seen and beside_digits and set(hex_letters).issuperset(seen):
            return hex_letters
        return chars

    def _structure(self, texts: Sequence[str]) -> str | None:
        """A pattern, if the texts are more than characters in any order."""
        if not texts:
            return None
        if "" in texts:
            inner = self._structure([text for text in texts if text])
            if not inner:
                return None
            return f"({inner})?"
        if all(text.endswith("\n") for text in texts):
            return self._pattern([text[:-1] for text in texts]) + r"\n"
        if self._trusts_form and _are_balanced(texts):
            return _brackets(texts)
        for separator in (*_LIST_SEPARATORS, *_FIELD_SEPARATORS):
            pattern = self._separated(texts, separator)
            if pattern:
                return pattern
        if sum(len(text) > 1 for text in texts) >= _FEWEST_NUMERALS:
            return self._numerals(texts)
        return None

    def _separated(self, texts: Sequence[str], separator: str) -> str | None:
        """A pattern of so many fields, or of a list of any length."""
        rows = [text.split(separator) for text in texts]
        parts = [part for row in rows for part in row]
        separators = len(parts) - len(rows)
        if "" in parts or not separators:
            return None
        are_numbers = all(part.lstrip("-").isdecimal() for part in parts)
        # Whether it plainly separates, on however few cases.
        is_plain = are_numbers or separator == "\n" or _have_a_column_of_numbers(rows)
        if not is_plain and separators < _FEWEST_SEPARATORS:
            return None
        if separator in _FIELD_SEPARATORS:
            if are_numbers and _may_be_fields(rows):
                return self._fields(rows, separator, are_numbers)
            return None
        is_one_pair = len(rows) == 1 and separators == 1
        shows_fields = len(rows) >= _FEWEST_RECORDS or (is_plain and (len(rows) > 1 or is_one_pair))
        if shows_fields and _may_be_fields(rows):
            return self._fields(rows, separator, are_numbers)
        part = self._pattern(parts)
        return f"{part}({_escaped(separator)}{part})*"

    def _fields(self, rows: Sequence[Sequence[str]], separator: str, are_numbers: bool) -> str:
        parts = [part for row in rows for part in row]
        if are_numbers and _are_padded(parts):  # as in 12:05
            patterns = [self._pattern(parts)] * len(rows[0])
        else:
            patterns = [self._pattern(column) for column in zip(*rows, strict=True)]
        return _escaped(separator).join(patterns)

    def _pattern(self, texts: Sequence[str]) -> str:
        words = self._vocabulary(texts)
        if words:
            return f"({'|'.join(map(_escaped, words))})"
        pattern = self._numerals(texts) or self._structure(_unique(texts))
        if pattern:
            return pattern
        lengths = [len(text) for text in set(texts)]
        shortest, longest = length_bounds(lengths)
        longest = max(longest, *lengths)
        if all(text.isdecimal() for text in texts):
            longest = max(lengths)
            if _are_padded(texts):
                shortest = longest
        return _class(self.alphabet(texts)) + _repeat(shortest, longest)

    def _numerals(self, texts: Sequence[str]) -> str | None:
        if not all(map(_NUMERAL.fullmatch, texts)):
            return None
        digits = self._part_of(string.digits)
        first_digits = digits.lstrip("0")
        if not first_digits:
            return "0"
        pattern = _class(first_digits)
        longest = max(len(text.lstrip("-")) for text in texts)
        if longest > 1:
            pattern += _class(digits) + _repeat(0, longest - 1)
        if any(text.startswith("-") for text in texts):
            pattern = "-?" + pattern
        if "0" in texts:
            pattern = f"(0|{pattern})"
        return pattern


def _unique(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def _may_be_fields(rows: Sequence[Sequence[str]]) -> bool:
    return len(set(map(len, rows))) == 1 and len(rows[0]) <= _MOST_FIELDS


def _have_a_column_of_numbers(rows: Sequence[Sequence[str]]) -> bool:
    if len(rows) < 2 or len(set(map(len, rows))) > 1:
        return False
    return any("".join(column).isdecimal() for column in zip(*rows, strict=True))


def _are_padded(numerals: Sequence[str]) -> bool:
    """Whether all have one width, for which some have zeros in front."""
    return len(set(map(len, numerals))) == 1 and any(text[0] == "0" for text in numerals)


# Texts of one kind of bracket, perhaps in groups with spaces between.


def _are_balanced(texts: Sequence[str]) -> bool:
    if len(texts) < 2 or _pair_in(texts) not in _BRACKETS:
        return False
    return all(depths and min(depths) == 0 and depths[-1] == 0 for depths in _depths(texts))


def _pair_in(texts: Sequence[str]) -> str:
    """Their characters but the space. Each opening bracket sorts before its closing one."""
    return "".join(sorted(set("".join(texts)) - {" "}))


def _depths(texts: Sequence[str]) -> list[list[int]]:
    """For each group, the depth after each of its brackets."""
    steps = dict(zip(_pair_in(texts), (1, -1), strict=True))
    groups = [group for text in texts for group in text.split(" ")]
    return [list(accumulate(steps[char] for char in group)) for group in groups]


def _brackets(texts: Sequence[str]) -> str:
    opener, closer = map(_escaped, _pair_in(texts))
    groups = _depths(texts)
    pattern = opener + closer
    for _ in range(max(_LEAST_NESTING, *map(max, groups)) - 1):
        pattern = f"{opener}({pattern})*{closer}"
    if any(depths.count(0) > 1 for depths in groups):
        pattern = f"({pattern})+"
    if any(" " in text for text in texts):
        pattern = f"{pattern}( {pattern})*"
    return pattern


# Writing patterns. `re.escape` would make them hard to read, as it escapes spaces and more.


def _escaped(text: str) -> str:
    return re.sub(r"[][\\^$.|?*+(){}]", r"\\\g<0>", text).replace("\n", r"\n")


def _escaped_in_a_class(char: str) -> str:
    return re.sub(r"[][\\^-]", r"\\\g<0>", char).replace("\n", r"\n")


def _class(alphabet: str) -> str:
    """`[a-z_]` for those characters."""
    runs: list[str] = []
    for char in alphabet:
        if runs and ord(char) == ord(runs[-1][-1]) + 1:
            runs[-1] += char
        else:
            runs.append(char)
    written = ""
    for run in runs:
        chars = list(map(_escaped_in_a_class, run))
        if len(run) >= _SHORTEST_SPAN:
            written += f"{chars[0]}-{chars[-1]}"
        else:
            written += "".join(chars)
    return f"[{written}]"


def _repeat(fewest: int, most: int) -> str:
    if most > _LONGEST_REPEAT:
        return "+" if fewest else "*"
    if most == 1:
        return "" if fewest else "?"
    if fewest == most:
        return f"{{{most}}}"
    return f"{{{fewest},{most}}}"
