"""Ruby, Perl and R, whose templates load the file and see whether it leaves a function."""

import re
from collections import defaultdict

from golfcheck.rules.languages.dialects import Switched
from golfcheck.run.templates.drafts import Callee, Draft, Prepared

# Each finds the names that may be given to functions. The template skips any that is not one.
_RUBY_NAME = r"\bdef\s+(\w+[?!]?)|([$@]?\b\w++)\s*+=\s*+\(?\s*+(?:->|lambda|proc|Proc|method|:)"
_PERL_NAME = r"\bsub\s+(\w+)|[$*](\w+)\s*=\s*sub\b"
_R_NAME = (
    r"(?:^|[;\n])[ \t]*+[`\"']?([\w.]+|[^\w\s`\"']{1,9}(?=[`\"']))[`\"']?[ \t]*+(?:=(?!=)|<<?-)"
)


def ruby(draft: Draft) -> Prepared:
    callee = None
    if _may_be_function(draft, "->|def|lambda|[pP]roc|method"):
        callee = Callee(draft.command_for(draft.install("template.rb")), _names(draft, _RUBY_NAME))
    return draft.compile(draft.source), callee


def perl(draft: Draft) -> Prepared:
    callee = None
    if _may_be_function(draft, r"sub\b"):
        callee = Callee(
            draft.command_for(draft.install("template.pl")),
            _names(draft, _PERL_NAME),
            may_vary=True,  # the order of a hash does
            alike=("numerals", "contexts"),
        )
    return draft.compile(draft.source), callee


def r(draft: Draft) -> Prepared:
    """Any file may be a function, since the name of a built-in one is."""
    command = draft.command_for(draft.install("template.R"))
    return draft.compile(draft.source), Callee(command, _names(draft, _R_NAME), alike=("vectors",))


def _may_be_function(draft: Draft, keywords: str) -> bool:
    """A file that has no way to make a function is spared a run to find that out."""
    if Switched.loop_over_input(draft.flags):
        return False
    return draft.is_function or bool(re.search(keywords, draft.text))


def _names(draft: Draft, pattern: str) -> list[str]:
    """A definition is taken to last until the next one starts."""
    text = draft.text
    starts = list(re.finditer(pattern, text))
    ends = [start.start() for start in starts[1:]] + [len(text)]
    uses: dict[str, set[str]] = defaultdict(set)
    for start, end in zip(starts, ends, strict=False):
        name = next(filter(None, start.groups()))
        uses[name].update(re.findall(r"[$@]?\w+|\S", text[start.end() : end]))
        uses[name].update(re.findall(r"\w+", text[start.end() : end]))
    return draft.likeliest_first(uses)
