"""What a line of a post says, as far as its words tell: a title, a label, or a sentence."""

import re
from dataclasses import dataclass

from golfcheck.reading.blocks.lines import SPACED_ARROW, Look


def one_of(words: str) -> str:
    """A pattern for any of these patterns, in which `_` stands for a space."""
    return f"(?:{'|'.join(words.split()).replace('_', ' ')})"


NUMBERED_TITLE = r"(?i:example|ex\.|sample|test(?: ?case)?|case)\s*+#?\s*+\d++\s*+[:.)]?"
INDEXING = "(?:[01]|zero|one)[- ](?:indexed|based)"
VERB = "(?:should |must |will |would )?" + one_of(
    "gives? returns? yields? outputs? becomes? produces? prints? results?_in maps_to equals"
)
PICTURE = re.compile(
    r"(?i)//[\w./%-]{1,200}\.(?:png|jpe?g|gif|svg)\b|!\[[\w ,.=-]*+\][(\[]\w|<img src"
    r"|image description here|^(?:fig(?:ure|\.)|image|picture) \d"
)
"""What a copy of a post has in place of a picture: its link, its stock text or its number."""

CODE = re.compile(
    r"^\s*+(?:[A-Za-z_]\w*+ [-+*]?= (?=.*[A-Za-z]\w*+[(\[.])|(?:def|import|function|#include) )"
    r"|\)(?: ?\{|;)$|^\{$|^\s*+(?:for|while) \w++ .*:$"
)
"""A line of a program, such as the reference of a post."""

_RULER = re.compile(r"[-=_~*+|:─━═┼╪—–\s]{3,}+")
_COMMENT = re.compile(r"\s*+(?:#++\s++[^\s#]|#[A-Za-z]++ \w|//(?:\s++[^\s/\\]|[A-Za-z])|<!--)")
_MARKUP = re.compile(r"</?(?:h\d|b|strong|em|i|p|su[bp])>|\*\*+|__+")
_SIGNS_AFTER_A_LABEL = re.compile(r"[\w ]++: [#*=\- ]++")  # as in `Output: ***`
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_WORD = re.compile(r"(?<!\S)[(*]*+([^\W\d_][^\W\d_'’]*+)(?:['’/-][^\W\d_]++)*+[*).,:;!?]*+(?!\S)")
_SMALL_WORDS = frozenset(
    """a all an and any are as at be but by can do each for from has have here i if in is it may
    must my no not of on only or should so some that the these this to use was we which will with
    you your""".split()  # noqa: SIM905
)
_OF_CONTESTS = one_of(
    r"code.?golf\w* golfing shortest fewest loopholes? (?:bytes?|count|answer|code)_wins? bonus"
)
_OF_TASKS = one_of(
    r"""inputs? outputs? outputt\w+ test_?cases? examples? challenge submissions? allowed format
    your_(?:code|program|function|answer|solution|task) you_(?:may|must|should|can|need|do_?n.?o?t)
    \w+-indexed indexing oeis implementation trailing whitespace credits? note"""
)
_TALK = re.compile(rf"(?i)\b(?:(?P<contest>{_OF_CONTESTS})|{_OF_TASKS})\b")
_NEVER_A_CASE = re.compile(
    r"(?i:\W*+(?:(?:(?:good|best of) luck|have fun|enjoy|happy golfing|try it \w+)\W*+)++$)"
    r"|(?:\w+ ){0,2}OEIS:? A?\d++\.?$|A\d{6}$"
    r"|(?:from \S++ )?import \w|def \w++\(.*\):$|#include ?<"
)
_LINK = re.compile(r"\s*+(?:\w+: )?(?:https?://\S++|!?\[[^]]*+\](?:[(\[]|: )(?:http|\d++\]).*)")
_REMARK = re.compile(r"(?<=\S)\s++(?:\([^()]*+\)\.?$|(?:#|//) .*)")
_NUMBERED_ITEM = re.compile(r"\d++[.)] ([A-Z][a-z]*+(?: [a-z]++)++)")
_NUMBERING = re.compile(r"^\(?\d++[.)] ")
_FEWEST_WORDS = 3  # in a sentence

_KIND = one_of("some more further other larger? small additional extra edge sample example test")
_CASES = one_of("test_?cases? tests? examples? samples? cases i/?o data vectors")
_MAY_BE_AN_INPUT = one_of("(?-i:example) test sample data cases io")
_STOCK_TITLE = re.compile(
    rf"(?i)(?!{_MAY_BE_AN_INPUT}$)(?:{_KIND} )*{_CASES} ?:?|{NUMBERED_TITLE}"
    r"|[. …]*+(?:and so on|etc)\.*"
    rf"|#\d++:?|\d++\)|[a-z]++ #\d++:?|{INDEXING}:?"
)

_BEFORE_LABEL = r"(?:(?:sample|example|test|expected|possible|corresponding|printed|desired) )?"
_AFTER_LABEL = r"(?: (?!format|and |\w*put)[\w#]{1,10}){0,2}?"
RESULT_LABEL = (
    rf"{_BEFORE_LABEL}(?:out?puts?|results?){_AFTER_LABEL}|out|stdout|expected|answer|ans|returns?"
)
_LABEL = re.compile(
    r"(?i)[\s#*_[]*+(?:\d++[.:)] )?"
    rf"(?:(?P<input>{_BEFORE_LABEL}inputs?{_AFTER_LABEL}|in|stdin|given)"
    rf"|(?P<result>{RESULT_LABEL})|(?P<remark>explanation|reason|because|why))"
    r"(?P<aside> ?\([^()]*+\))?[]*_]*+"
    # "Input -> Output" is a heading, and no label.
    r"(?:\s*+(?P<colon>:|=(?!>)|(?:[-=]>|-(?= ))(?!\s*+\W?(?:out|exp|res)))"
    r"(?:(?<=:)(?:\*\*|__))?[ \t]*+|$)"
)


def look_of(text: str) -> Look:
    if not text.strip():
        return Look.BLANK
    if _RULER.fullmatch(text):
        return Look.RULER
    if is_stock_title(text):
        return Look.TITLE
    if _COMMENT.match(text):
        return Look.COMMENT
    if _is_talk(text):
        return Look.TALK
    is_bold = text.startswith("**") and text.rstrip(":").endswith("**")
    if (is_bold or unmarked(text).endswith(":")) and is_wordy(_NUMBERING.sub("", text)):
        return Look.TITLE
    item = _NUMBERED_ITEM.fullmatch(text)
    if is_sentence(text) or (item and is_wordy(item[1], 2)):
        return Look.SENTENCE
    return Look.DATA


def unmarked(text: str) -> str:
    """A heading without its Markdown or HTML."""
    if _SIGNS_AFTER_A_LABEL.fullmatch(text):
        return text.strip()
    return _MARKUP.sub("", text).strip().strip("#*=- ")


def is_wordy(text: str, words: int = 1) -> bool:
    """Whether it is mostly letters, and has so many words."""
    text = unmarked(text).lstrip("(")
    if not text[:1].isalpha() or len(text.split()) < words:
        return False
    letters = sum(map(len, _LETTERS.findall(text)))
    return 2 * letters > len(text) - text.count(" ")


def is_sentence(text: str) -> bool:
    """Whether it reads as English. It may still be an input or a result."""
    if text.count(" ") < _FEWEST_WORDS or text.lstrip()[:1] in "\"'“[{":
        return False
    if text.count(" | ") > 1:  # a row of a table
        return False
    before_remark = _REMARK.sub("", text)
    if not is_wordy(before_remark, _FEWEST_WORDS):
        text = before_remark  # the words may all be in a remark on a case
    words = _WORD.findall(text)
    is_mostly_signs = 5 * len(words) < 2 * len(text.split())
    if is_mostly_signs or sum(len(word) > 1 for word in words) < _FEWEST_WORDS:
        return False
    small = sum(word.lower() in _SMALL_WORDS and not word.isupper() for word in words)
    if small > 1 or _TALK.search(text):
        return True
    if text.endswith((".", "!")) and len(words) > _FEWEST_WORDS:
        return True
    is_written = text.lstrip("(*- ")[:1].isupper() or text.endswith((".", "!", ":", ")"))
    return is_written and small > 0


def _is_talk(text: str) -> bool:
    """Whether it speaks of the challenge itself, links elsewhere, or starts a program."""
    if _NEVER_A_CASE.match(text) or _LINK.fullmatch(text):
        return True
    found = _TALK.search(text)
    if not found:
        return False
    return is_sentence(text) or bool(found["contest"] and is_wordy(text, _FEWEST_WORDS))


def is_stock_title(text: str) -> bool:
    """Such as `More test cases:` or `Example 2`."""
    return bool(_STOCK_TITLE.fullmatch(unmarked(text)))


@dataclass(frozen=True)
class Label:
    """Such as `Input:`."""

    role: str  # "input", "result" or "remark"
    end: int  # where the text after it starts
    aside: str = ""  # as in `Output (note the sign):`


def label_of(text: str, start: int = 0) -> Label | None:
    found = _LABEL.match(text, start)
    if not found:
        return None
    # Without a colon, "in" may be an input, and "Input Output" heads two columns.
    is_one_name = len(re.findall("(?i)put|explanation", text)) == 1 or text.startswith("#")
    if not found["colon"] and (SPACED_ARROW.search(text) or not is_one_name):
        return None
    role = next(role for role in ("input", "result", "remark") if found[role])
    return Label(role, found.end(), (found["aside"] or "").strip())
