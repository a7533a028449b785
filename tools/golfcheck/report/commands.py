"""Commands that a report offers, ready to paste into a shell."""

import re
from dataclasses import replace

from golfcheck.core.outcomes import Verdict, decode, encode
from golfcheck.judge.results import Failure, Result
from golfcheck.report.screen import width_of
from golfcheck.report.visible import shell_word, spelled

_LONGEST = 400


def rerun_command(result: Result, failure: Failure, room: int = _LONGEST) -> str:
    """A command that shows the failure again. It has the input if no word then exceeds `room`."""
    file = f"./{result.file}" if result.file.startswith("-") and result.file != "-" else result.file
    answer = ["-e", decode(result.source)] if result.is_inline else [file]
    problem = [result.problem] if result.problem else []
    flags = [*result.problem_flags, *replace(result.options, verdict=None).flags()]
    target = [*problem, *answer, *flags]
    is_one_run = not (result.runs or result.verdict is Verdict.FLAKY)
    if result.role == "golf" and is_one_run:
        command = _on_input(["run", *target], failure)
        if command and max(map(width_of, continued(command, room))) <= room:
            return command
    if result.role == "reference":
        target = [file] if is_of_a_workspace(result) else [*problem, *result.problem_flags]
    search = ["--seed", str(result.seed)] if result.seed else []
    if not result.default_search or result.inputs > 10_000:
        tried = result.inputs + result.excused
        search += ["--exhaustive"] if result.in_order else ["--inputs", str(tried)]
    return " ".join(map(shell_word, ["golfcheck", "verify", *target, *search]))


def add_command(result: Result, failure: Failure) -> str | None:
    """A command that makes the failure's input a case, where there is a workspace to keep it."""
    if not is_of_a_workspace(result):
        return None
    whole = _on_input(["add", result.problem], failure)
    return whole or f"with golfcheck add {shell_word(result.problem)}"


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


def _on_input(start: list[str], failure: Failure) -> str | None:
    """A command that ends in the failure's input, if a command line can hold that."""
    from golfcheck.core.notation.words import write_word  # it brings YAML, which is slow to import

    case = failure.case
    if not case or sum(len(spelled(value)) for value in case.input) > 2 * _LONGEST:
        return None
    given = case.form.keyed(case.input)
    words = given.get("argv") or [
        write_word(value, always_text=any(failure.texts[place : place + 1]))
        for place, value in enumerate(given.get("args", ()))
    ]
    flags = ["--stdin", "-"] if "stdin" in given else []
    if "argv" in given:
        flags.append("--argv")
    if any(word.startswith("-") and not word[1:2].isdigit() for word in words):
        flags.append("--")
    command = " ".join(map(shell_word, ["golfcheck", *start, *flags, *words]))
    if "stdin" in given:
        command = f"printf {printf_format(given['stdin'])} | {command}"
    return command if len(command) <= _LONGEST and not any("\0" in w for w in words) else None


def printf_format(text: str) -> str:
    escapes = {10: r"\n", 37: "%%", 92: "\\\\"}
    data = encode(text)
    body = "".join(escapes.get(b) or (chr(b) if 32 <= b < 127 else f"\\{b:03o}") for b in data)
    return shell_word("\\055" + body[1:] if body.startswith("-") else body)
