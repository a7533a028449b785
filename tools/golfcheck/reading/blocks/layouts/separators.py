"""What may stand between an input and its result on one line."""

from dataclasses import dataclass

from golfcheck.reading.blocks.english import one_of
from golfcheck.reading.blocks.lines import ARROW, HIDDEN


@dataclass(frozen=True)
class Separator:
    name: str
    pattern: str
    is_arrow: bool = False
    has_columns: bool = False  # so it also stands between arguments
    has_edges: bool = False  # so it may also open and close a line
    needs_values: bool = False  # since it is as likely to be part of a text


_VERB = one_of(
    "gives? returns? yields? outputs? becomes? produces? prints? results?_in maps_to equals is be"
)
_NOUN = "(?: (?:the |an? )?(?:output|result)(?: of)?)"
VERB = Separator(
    'a word such as "gives"',
    rf"(?i)(?:(?<=[]{HIDDEN}])[.,])?\s(?:should |must |will )?{_VERB}{_NOUN}?:?\s",
    needs_values=True,
)
SPACE = Separator("a space", r"(?<=\S)(?<!,) ++", has_columns=True, needs_values=True)
GAP = Separator("a wide gap", r"(?<=\S)(?<![,;])(?: *+\t\s*+| {2,}+)(?=\S)", has_columns=True)
EVEN_SPACES = Separator("a space", r"(?<=\S)(?<![,;])\s++", has_columns=True)
"""For a table with one word in each cell, where the width of the gaps means nothing."""

# A text may hold one kind of arrow, while another sets it apart from its result.
ARROWS = [
    Separator("an arrow", pattern, is_arrow=True)
    for pattern in (
        rf"(?<!\S){ARROW}(?!\S)",
        r"(?<!\S)-++>(?!\S)",
        r"(?<!\S)=++>(?!\S)",
        ARROW,
    )
]
# From the least likely to be part of a value, to the most.
OTHERS = [
    Separator("a tab", r"\t++", has_columns=True),
    Separator('"|"', r"(?<!\S)[|│](?!\S)", has_columns=True, has_edges=True),
    Separator("a comment", rf"(?<=\w\(\)|.{HIDDEN}\));?\s++(?:#|//)\s"),
    VERB,
    Separator("a comment", r"(?i)\s(?:#|//) ?(?=(?:true|truthy|false|false?y)$)"),
    Separator('"="', r"\s={1,3}+(?!\S)"),
    Separator('":"', r":(?!\S)"),
    Separator('">"', r"\s>{1,2}+(?!\S)", needs_values=True),
    Separator('"-"', r"\s(?:--?|[–—])(?!\S)", needs_values=True),
    EVEN_SPACES,
    GAP,
    Separator('"|"', r"(?<!\\)[|│]", has_columns=True, has_edges=True, needs_values=True),
    Separator('";"', r";(?=.)", needs_values=True),
    Separator('"="', "=++", needs_values=True),
    Separator('":"', ":", needs_values=True),
]
# These stand between arguments at least as often.
FAINT = [Separator("a comma", ",", has_columns=True, needs_values=True), SPACE]
