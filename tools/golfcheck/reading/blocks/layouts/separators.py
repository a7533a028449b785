"""What may stand between an input and its result on one line."""

from dataclasses import dataclass

from golfcheck.reading.blocks.english import VERB
from golfcheck.reading.blocks.lines import ARROW, GAP, HIDDEN, SPACED_ARROW
from golfcheck.reading.blocks.offers import FAINT, LIKELY, SURE


@dataclass(frozen=True)
class Separator:
    name: str
    pattern: str
    weight: float = LIKELY
    has_columns: bool = False  # so it also stands between arguments
    needs_values: bool = False  # since it is as likely to be part of a text


SAYS = rf"(?i)(?:(?<=[]{HIDDEN}])[.,])?\s(?:{VERB}|should be)(?: (?:the |an? )?output)?:?\s"
SPACE = Separator("a space", r"(?<=\S)(?<![,;]) ++", FAINT, has_columns=True, needs_values=True)
WIDE_GAP = Separator("a wide gap", GAP, has_columns=True)
# A text may hold one kind of arrow, while another sets it apart from its result.
ARROWS = [
    Separator("an arrow", pattern, SURE)
    for pattern in (SPACED_ARROW.pattern, r"(?<!\S)-++>(?!\S)", r"(?<!\S)=++>(?!\S)", ARROW)
]
# From the least likely to be part of a value, to the most.
OTHERS = [
    Separator("a tab", r"\t++", has_columns=True),
    Separator('"|"', r"(?<!\S)[|│](?!\S)", has_columns=True),
    Separator("a comment", rf"(?<=\w\(\)|.{HIDDEN}\));?\s++(?:#|//)\s"),
    Separator("a comment", r"(?i)\s(?:#|//) ?(?=(?:true|truthy|false|false?y)$)"),
    Separator('a word such as "gives"', SAYS, needs_values=True),
    Separator('"="', r"\s={1,3}+(?!\S)"),
    Separator('":"', r":(?!\S)"),
    Separator('">"', r"\s>{1,2}+(?!\S)", needs_values=True),
    Separator('"-"', r"\s(?:--?|[–—])(?!\S)"),
    Separator('"/"', r"  /\s", needs_values=True),
    WIDE_GAP,
    Separator('"|"', r"(?<!\\)[|│]", has_columns=True, needs_values=True),
    Separator('";"', r";(?=.)", FAINT, needs_values=True),
    Separator('"="', "(?<![<>!=])=++", FAINT, needs_values=True),
    Separator('":"', r":(?![0-5]\d\b)", FAINT, needs_values=True),
    SPACE,
    Separator("a comma", ",", FAINT, has_columns=True, needs_values=True),
]
