"""`new --from`: a challenge as the files of a problem."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.flow import as_typed, flow
from golfcheck.core.notation.nodes import Node
from golfcheck.problem.casefile.reader import FORMAT
from golfcheck.problem.casefile.writer import case_lines
from golfcheck.problem.challenge.layout import ChallengeLayout
from golfcheck.problem.problem import Problem
from golfcheck.problem.workspace.layout import content_of, is_litter
from golfcheck.problem.workspace.targets import Answer
from golfcheck.rules.forms.options import Options, write_options
from golfcheck.rules.languages.table import UNKNOWN, Language, language_of

_IN_THE_CASES = ("format", "cases", "include")


def files_to_keep(
    layout: ChallengeLayout, problem: Problem, name: str, answers: Sequence[Answer]
) -> dict[str, bytes]:
    """Each file's content, with the case file last. `problem` is the reading to keep."""
    source = layout.sources[problem.read.place if problem.read else 0]
    files: dict[str, bytes] = {}
    options = {}

    def keep(file: str, content: bytes, given: str) -> None:
        if files.setdefault(file, content) != content:
            raise GolfcheckError(f"another file would be kept as {file} too; rename one", given)

    references = layout.request.references
    for given in references:
        file = f"reference/{name}{PurePath(given).suffix}"
        if len(references) > 1:
            file = f"reference/{name}/{PurePath(given).name}"
        keep(file, content_of(given), given)
        options[file] = "{as: answer}"
    for place, answer in enumerate(answers, 1):
        file = _file_name(answer, place, layout.languages)
        keep(f"golf/{name}/{file}", answer.source, answer.file)
        own = replace(answer.options, language=None)  # which the extension says
        if own != Options():
            options[file] = write_options(own)
    if problem.hooks.source:
        files[f"cases/{name}.py"] = problem.hooks.source
    case_file = _case_file(source.keys, problem.written_cases, name, options)
    files[f"cases/{name}.yaml"] = case_file.encode()
    return files


def _file_name(answer: Answer, place: int, known: Mapping[str, Language]) -> str:
    if answer.language:  # `thread.txt#2` becomes thread_2.py
        post, _, number = PurePath(answer.file).name.rpartition("#")
        stem = PurePath(post).stem.lstrip(".#_-") or "answer"
        return f"{stem}_{number}{_extension(answer.language, known)}"
    if answer.has_versions:
        return PurePath(answer.file).name
    if place == 1:
        return "answer.py"
    return f"answer{place}.py"


def _extension(language: Language, known: Mapping[str, Language]) -> str:
    """A language that is unknown gets the one that it would have in golfcheck.yaml, if it can."""
    if language.extensions:
        return language.extensions[0]
    extension = f".{language.name.lower()}"
    is_plain = re.fullmatch(r"\.[a-z0-9]+", extension) and not is_litter(f"a{extension}")
    if is_plain and language_of(f"a{extension}", None, known) is UNKNOWN:
        return extension
    return ".txt"


def _case_file(
    keys: Mapping[str, Node], cases: Sequence[Case], name: str, options: Mapping[str, str]
) -> str:
    """`options` has the entries of `answers` for the files that are kept."""
    keys = {k: node for k, node in keys.items() if k not in _IN_THE_CASES}
    lines = [f"format: {FORMAT}"]
    if "title" not in keys:
        lines.append(f"title: {flow(name)}")
    declared = keys.pop("answers", None)
    inputs = keys.pop("inputs", None)
    lines += [f"{key}: {as_typed(node)}" for key, node in keys.items()]
    if inputs and isinstance(inputs.content, dict):
        lines += _block("inputs", _entries(inputs, '"inputs"'))
    elif inputs:
        lines.append(f"inputs: {as_typed(inputs)}")
    if declared:
        options = {**_entries(declared, '"answers"'), **options}
    if options:
        lines += _block("answers", options)
    lines.append("cases:")
    for case in cases:
        lines += [f"  {line}" for line in case_lines(case, one_line=True)]
    return "".join(line + "\n" for line in lines)


def _entries(node: Node, what: str) -> dict[str, str]:
    return {key: as_typed(value) for key, value in node.fields(what).items()}


def _block(key: str, entries: Mapping[str, str]) -> list[str]:
    return [f"{key}:", *(f"  {flow(name)}: {text}" for name, text in entries.items())]
