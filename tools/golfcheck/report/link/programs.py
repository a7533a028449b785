"""A program on the site, which has room for one input. A script of ours gives it the others."""

import re
from collections.abc import Sequence
from dataclasses import replace

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED, decode
from golfcheck.report.commands import printf_format
from golfcheck.report.excerpts import input_line, shown
from golfcheck.report.link.attempt import Attempt, stacked
from golfcheck.report.visible import shell_word
from golfcheck.rules.forms.convention import Convention, Streams

_RUNNER = r"""save() { for word in "${@:2}"; do printf '%s\0' "$word"; done > "/ATO/$1"; }
run() {
  /ATO/bash /ATO/default_runner || printf '[exit status %s]' $?
  rm -rf /ATO/tmp /ATO/code.*  # which the next run makes again
  (shopt -s dotglob; rm -rf /ATO/context/*)  # each run starts in an empty folder
}

# A name, the expected result, stdin as a format of printf, and then any arguments.
try() {
  printf "$3" > /ATO/input
  save arguments "${@:4}"
  printf '%s -> %s%s\n' "$1" "$(run)" "${2:+   expected $2}"
}

save optionsFLAGS
printf 'The Input box -> %s\n\n' "$(run)"
"""
_READLINE = (
    b"{let lines;globalThis.readline=()=>(lines??=require('fs').readFileSync(0,'utf8')"
    b".match(/[^\\n]*\\n|[^\\n]+/g)??[]).shift()?.replace(/\\n$/,'')}"
)
# golfcheck gives JavaScript these, as code.golf or a browser does. The site's Node.js lacks them.
_V8_SHELL = {
    "print": b"globalThis.print=(...a)=>void process.stdout.write(a.map(String).join(' ')+'\\n');",
    "write": b"globalThis.write=(...a)=>void process.stdout.write(a.map(String).join(' '));",
    "alert": b"globalThis.alert=(a='')=>void process.stdout.write(String(a)+'\\n');",
    "readline": _READLINE,
    "prompt": _READLINE + b"globalThis.prompt=(read=>()=>read()??null)(readline);",
    "arguments": b"arguments=process.argv.slice(2);",
}


def with_runs(attempt: Attempt, cases: Sequence[Case], convention: Convention) -> Attempt:
    attempt = with_v8_shell(attempt)
    runs = [(case, _streams(case, convention)) for case in cases]
    if runs:
        stdin, argv = runs[0][1]
        attempt = replace(attempt, stdin=stdin, argv=tuple(argv))
    if len(runs) < 2:
        return attempt
    flags = "".join(f" {shell_word(flag)}" for flag in attempt.flags)
    lines = (_try(case, *streams) for case, streams in runs)
    return replace(attempt, runner=_RUNNER.replace("FLAGS", flags) + "\n".join(lines))


def with_v8_shell(attempt: Attempt) -> Attempt:
    if attempt.language != "node":
        return attempt
    words = set(re.findall(r"(?<![\w$.])\w+", decode(attempt.code)))
    needed = (code for name, code in _V8_SHELL.items() if name in words)
    return replace(attempt, header=stacked(*needed, attempt.header))


def _streams(case: Case, convention: Convention) -> Streams:
    stdin, argv = convention.streams(case.input, case.form)
    if convention.language.name == "charcoal" and argv:  # the site makes stdin the value of -i
        return argv[-1].removeprefix(b"--input="), []
    return stdin, argv


def expected_text(case: Case) -> str:
    if case.expected is UNSTATED:
        return ""
    return shown(case.expected)


def _try(case: Case, stdin: bytes, argv: list[bytes]) -> str:
    words = ["try", shell_word(input_line(case)), shell_word(expected_text(case))]
    words.append(printf_format(decode(stdin)))
    words += [shell_word(decode(argument)) for argument in argv]
    return " ".join(words)
