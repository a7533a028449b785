"""Commands that a report offers, ready to paste into a shell."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from golfcheck.core.outcomes import Verdict, decode, encode
from golfcheck.judge.results import Failure, Result
from golfcheck.report.screen import width_of
from golfcheck.report.visible import shell_word, spelled

_LONGEST = 400  # characters of a command that has an input in it
_USUAL_INPUTS = 10_000  # a search tries no more, unless it is asked to
_PRINTF_ESCAPES = {"\n": r"\n", "%": "%%", "\\": "\\\\"}


def rerun_command(result: Result, failure: Failure, room: int = _LONGEST) -> str:
    """A command that shows the failure again. It has the input if no word then exceeds `room`."""
    is_one_run = not (result.runs or result.verdict is Verdict.FLAKY)
    if result.is_answer and is_one_run:
        command = _on_input(["run", *_target(result)], failure)
        if command and max(map(width_of, continued(command, room))) <= room:
            return command
    return _command(["verify", *_target(result), *_search_flags(result)])


def _target(result: Result) -> list[str]:
    """The words that name a result's problem, its file and its options."""
    problem = [result.problem] if result.problem else []
    answer = [result.file]
    if result.is_inline:
        answer = ["-e", decode(result.source)]
    elif result.file.startswith("-") and result.file != "-":
        answer = [f"./{result.file}"]
    if result.is_answer:
        options = replace(result.options, verdict=None)
        return [*problem, *answer, *result.problem_flags, *options.flags()]
    if is_of_a_workspace(result):
        return answer
    return [*problem, *result.problem_flags]


def _search_flags(result: Result) -> list[str]:
    flags = []
    if result.seed:
        flags += ["--seed", str(result.seed)]
    if result.default_search and result.inputs <= _USUAL_INPUTS:
        return flags
    if result.in_order:
        return [*flags, "--exhaustive"]
    return [*flags, "--inputs", str(result.inputs + result.excused)]


def add_command(result: Result, failure: Failure, flags: Sequence[str] = ()) -> str | None:
    """A command that makes the failure's input a case, where there is a workspace to keep it."""
    if not is_of_a_workspace(result):
        return None
    if whole := _on_input(["add", result.problem, *flags], failure):
        return whole
    return f"with golfcheck add {shell_word(result.problem)}"


def is_of_a_workspace(result: Result) -> bool:
    """Any other problem is named by its file of cases, or by flags alone."""
    return not result.problem_flags and bool(re.fullmatch(r"(?!-$)[^./]+", result.problem))


def continued(command: str, room: int) -> list[str]:
    """A command over several lines, which a shell still reads as one. No word is broken."""
    if width_of(command) <= room:
        return [command]
    lines: list[str] = []
    for word in re.findall(r"""(?:'[^']*'|"[^"]*"|[^ ])+""", command):
        if lines and width_of(f"{lines[-1]} {word} \\") <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [*(f"{line} \\" for line in lines[:-1]), lines[-1]]


def _command(words: Iterable[str]) -> str:
    return " ".join(map(shell_word, ["golfcheck", *words]))


def _on_input(start: list[str], failure: Failure) -> str | None:
    """A command that ends in the failure's input, if a command line can hold that."""
    from golfcheck.core.notation.words import write_word  # it brings YAML, which is slow to import

    case = failure.case
    if not case or sum(len(spelled(value)) for value in case.input) > 2 * _LONGEST:
        return None
    given = case.form.keyed(case.input)
    flags = []
    words = []
    for place, value in enumerate(given.get("args", ())):
        is_text = place < len(failure.texts) and failure.texts[place]
        words.append(write_word(value, always_text=is_text))
    if "stdin" in given:
        flags += ["--stdin", "-"]
    if "argv" in given:
        flags.append("--argv")
        words = given["argv"]
    if any(word.startswith("-") and not word[1:2].isdigit() for word in words):
        flags.append("--")
    command = _command([*start, *flags, *words])
    if "stdin" in given:
        command = f"printf {printf_format(given['stdin'])} | {command}"
    if len(command) > _LONGEST or any("\0" in word for word in words):
        return None
    return command


def printf_format(text: str) -> str:
    """The word from which `printf` prints just this text."""
    body = "".join(map(_printf_escape, encode(text)))
    if body.startswith("-"):  # it would be taken for a flag
        body = "\\055" + body[1:]
    return shell_word(body)


def _printf_escape(byte: int) -> str:
    char = chr(byte)
    if char in _PRINTF_ESCAPES:
        return _PRINTF_ESCAPES[char]
    if " " <= char <= "~":
        return char
    return f"\\{byte:03o}"
