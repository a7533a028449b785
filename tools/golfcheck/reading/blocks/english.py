"""What a line of a post says, as far as its words tell: a title, a label, or a sentence."""

import re

from golfcheck.reading.blocks.lines import NUMBERED_TITLE, SPACED_ARROW, is_wordy, unmarked


def one_of(words: str) -> str:
    """A pattern for any of these patterns, in which `_` stands for a space."""
    return f"(?:{'|'.join(words.split()).replace('_', ' ')})"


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
_SIGN_OFF = re.compile(
    r"(?i)\W*+(?:(?:(?:good|best of) luck|have fun|enjoy|happy golfing|try it \w+)\W++)++"
    r"|(?:\w+ ){0,2}OEIS:? A?\d++\.?|A\d{6}"
)
_OPENS_A_PROGRAM = re.compile(r"(?:from \S++ )?import \w|def \w++\(.*\):$|#include ?<")
_REMARK = re.compile(r"(?<=\S)\s++(?:\([^()]*+\)$|(?:#|//) .*)")
_LINK = re.compile(r"\s*+(?:\w+: )?(?:https?://\S++|!?\[[^]]*+\][(:\[].*)")
PICTURE = re.compile(
    r"(?i)//[\w./%-]{1,200}\.(?:png|jpe?g|gif|svg)\b|!\[[\w ,.=-]*+\][(\[]\w|<img src"
    r"|image description here|^(?:fig(?:ure|\.)|image|picture) \d"
)
"""What a copy of a post has in place of a picture: its link, its stock text or its number."""

_KIND = one_of("some more further other larger? small additional extra edge sample example test")
_CASES = one_of("test_?cases? tests? examples? samples? cases i/?o data vectors")
_STOCK_TITLE = re.compile(
    rf"(?i)(?:{_KIND} )*+{_CASES} ?:?|{NUMBERED_TITLE}|and so on\.*|etc\.*|…|⋮"
    r"|(?:[01]|zero|one)[- ](?:indexed|based):?"
)

_BEFORE_LABEL = r"(?:(?:sample|example|test|expected|possible|corresponding) )?"
_AFTER_LABEL = r"(?: (?!format|and |\w*put)[\w#()]{1,10}){0,2}?"
_INPUT_LABEL = rf"{_BEFORE_LABEL}inputs?{_AFTER_LABEL}|in|stdin|given"
RESULT_LABEL = (
    rf"{_BEFORE_LABEL}(?:out?puts?|results?){_AFTER_LABEL}|out|stdout|expected|answer|returns?"
)
_REMARK_LABEL = r"explanation|reason|because|why"
_COLON = (
    r":|=(?!>)|(?:[-=]>|-(?= ))(?!\s*+\W?(?:out|exp|res))"  # but "Input -> Output" is a heading
)
_LABEL = re.compile(
    r"(?i)[\s#*_[]*+(?:\d++[.:)] )?"
    rf"(?:(?P<input>{_INPUT_LABEL})|(?P<result>{RESULT_LABEL})|(?P<remark>{_REMARK_LABEL}))"
    rf"[]*_]*+(?:\s*+(?P<colon>{_COLON})(?:\*\*|__)?[ \t]*+|$)"
)


def is_sentence(text: str) -> bool:
    """Whether it reads as English. It may still be an input or a result."""
    if text.count(" ") < 3 or text.lstrip()[:1] in "\"'“[{":
        return bool(_LINK.fullmatch(text))
    if not is_wordy(before := _REMARK.sub("", text), 3):
        text = before  # the words may all be in a remark on a case
    words = _WORD.findall(text)
    small = sum(word.lower() in _SMALL_WORDS and not word.isupper() for word in words)
    is_written = text.lstrip("(*- ")[:1].isupper() or text.endswith((".", "!", ":", ")"))
    if sum(len(word) > 1 for word in words) < 3 or 5 * len(words) < 2 * len(text.split()):
        return False
    is_finished = is_written and len(words) > 3 and text.endswith((".", "!"))
    return is_finished or small >= (1 if is_written else 2) or bool(_TALK.search(text))


def is_talk(text: str) -> bool:
    """Whether it speaks of the challenge itself, or starts an answer. A case seldom does."""
    if _SIGN_OFF.fullmatch(text) or _OPENS_A_PROGRAM.match(text):
        return True
    found = _TALK.search(text)
    return bool(found and (is_sentence(text) or (found["contest"] and is_wordy(text, 3))))


def is_stock_title(text: str) -> bool:
    """Such as `More test cases:` or `Example 2`."""
    return bool(_STOCK_TITLE.fullmatch(unmarked(text)))


def is_title(text: str) -> bool:
    """Whether it only announces what follows."""
    return is_stock_title(text) or (unmarked(text).endswith(":") and is_wordy(text))


def label_of(text: str, start: int = 0) -> re.Match[str] | None:
    """A label such as `Input:`, in the group `input`, `result` or `remark`."""
    label = _LABEL.match(text, start)
    if not label or label["colon"]:
        return label
    # Without a colon, "in" may be an input, and "Input Output" heads two columns.
    names = re.findall("(?i)put|explanation", text)
    return (
        label
        if (len(names) == 1 or text.startswith("#")) and not SPACED_ARROW.search(text)
        else None
    )


def role_of(label: re.Match[str]) -> str:
    return next(role for role in ("input", "result", "remark") if label[role])
