"""`new --from`: a challenge as the files of a problem."""

from pathlib import Path, PurePath

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import MAX_CASE_FILE, read_bytes
from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.nodes import Node
from golfcheck.problem.casefile.reader import FORMAT
from golfcheck.problem.casefile.writer import case_lines
from golfcheck.problem.challenge.layout import ChallengeLayout
from golfcheck.problem.workspace.targets import read_answer

_IN_THE_CASES = ("format", "cases", "include")


def files_to_keep(layout: ChallengeLayout, name: str) -> tuple[dict[str, bytes], str | None]:
    """Each file's content, with the case file last; and how a pasted block was read."""
    source, problem = layout.keys_and_cases, layout.problem(layout.request.cases)
    references = layout.request.references
    files: dict[str, bytes] = {}

    def keep(file: str, content: bytes, given: str) -> str:
        if files.setdefault(file, content) != content:
            raise GolfcheckError(f"another file would be kept as {file} too; rename one", given)
        return file

    options = {}
    for given in references:
        path = PurePath(given)
        file = (
            f"reference/{name}/{path.name}" if references[1:] else f"reference/{name}{path.suffix}"
        )
        options[keep(file, read_answer(None, given)[1], given)] = "{as: answer}"
    for place, given in enumerate([*layout.answers, *layout.inline], 1):
        is_unnamed = given == "-" or given in layout.inline
        file = f"answer{place if place > 1 else ''}.py" if is_unnamed else PurePath(given).name
        keep(f"golf/{name}/{file}", read_answer(layout, given)[1], given)
    if source.hooks_file and (layout.root / source.hooks_file).is_file():
        files[f"cases/{name}.py"] = read_bytes(Path(layout.root, source.hooks_file), MAX_CASE_FILE)

    keys = {key: node for key, node in source.keys.items() if key not in _IN_THE_CASES}
    lines = [f"format: {FORMAT}", *([] if "title" in keys else [f"title: {flow(name)}"])]
    if answers := keys.pop("answers", None):
        options = {k: _as_typed(v) for k, v in answers.fields('"answers"').items()} | options
    inputs = keys.pop("inputs", None)
    lines += [f"{key}: {_as_typed(node)}" for key, node in keys.items()]
    if inputs and isinstance(inputs.content, dict):
        lines += _block("inputs", {k: _as_typed(v) for k, v in inputs.fields('"inputs"').items()})
    elif inputs:
        lines.append(f"inputs: {_as_typed(inputs)}")
    lines += _block("answers", options) if options else []
    lines += [
        "cases:",
        *(f"  {x}" for case in problem.cases for x in case_lines(case, one_line=True)),
    ]
    files[f"cases/{name}.yaml"] = "".join(line + "\n" for line in lines).encode()
    return files, problem.reading


def _block(key: str, entries: dict[str, str]) -> list[str]:
    return [f"{key}:", *(f"  {flow(name)}: {text}" for name, text in entries.items())]


def _as_typed(node: Node) -> str:
    """The node on one line, with its scalars spelled as they were."""
    content = node.content
    if isinstance(content, list):
        return f"[{', '.join(map(_as_typed, content))}]"
    if isinstance(content, dict):
        return (
            f"{{{', '.join(f'{_as_typed(k.node)}: {_as_typed(v)}' for k, v in content.items())}}}"
        )
    if node.bare and not set(content) & set(",[]{}\n?:"):
        return content
    quoted = flow(content)
    return f"!py {quoted}" if node.python else quoted
