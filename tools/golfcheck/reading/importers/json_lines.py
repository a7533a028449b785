"""JSON Lines: golfcheck's own cases, or records that hold their result."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import read_text
from golfcheck.core.notation.json_parser import read_json
from golfcheck.reading.cases import CASE_KEYS, read_json_lines
from golfcheck.reading.importers.draft import Draft, Findings, Skipped, tabulated
from golfcheck.reading.table import is_result_name, labels_among

Record = tuple[int, Any]  # its line, and its value


def read_lines(path: Path) -> Findings:
    """One problem, with a case for each line."""
    text = read_text(path).text
    file = str(path)
    if re.match(r"\s*\[\s*\n", text):
        raise GolfcheckError("this is one JSON array; give each case a line of its own", path, 1)
    lines = enumerate(text.split("\n" if "\n" in text else "\r"), 1)
    records = ((number, read_json(line, file, number)) for number, line in lines if line.strip())
    first = next(records, None)
    if first is None:
        yield Skipped(path, "it has no cases")
        return
    line, value = first
    keys = set(value) if isinstance(value, dict) else set()
    has_arguments = bool(keys & {"args", "argv"})
    rest = [] if has_arguments else list(records)
    has_only_our_keys = isinstance(value, dict) and keys.issubset(CASE_KEYS)
    is_named_only = has_only_our_keys and "name" in keys and "stdin" not in keys
    if is_named_only and _name_is_the_input([value, *(other for _, other in rest)]):
        note = f'line {line}: "name" is taken as the argument; if it names a case, add "args": []'
        yield _from_objects(path, [first, *rest], [note])
    elif has_arguments or has_only_our_keys:
        notes = []
        if is_named_only:
            advice = "if it is an argument, rename it"
            notes.append(f'line {line}: "name" is taken to name a case; {advice}')
        cases = list(read_json_lines(text, file, ()))
        yield Draft(path.stem, path, cases, notes=notes, is_json=True)
    elif keys:
        yield _from_objects(path, [first, *rest], [])
    else:
        yield _from_lists(path, [first, *rest])


def _name_is_the_input(records: Sequence[Any]) -> bool:
    """A problem without input has one case, and it usually says what is printed."""
    keys = records[0].keys()
    alike = all(isinstance(record, dict) and record.keys() == keys for record in records)
    return alike and ("expect" in keys or ("stdout" in keys and len(records) > 1))


def _from_objects(path: Path, records: Sequence[Record], notes: list[str]) -> Draft:
    line, first = records[0]
    keys = list(first)
    labels = [keys[place] for place in labels_among(keys)]
    names = [key for key in keys if key not in labels]
    # An object's keys are in no fixed order, so a telling name counts for more than a place.
    sure = [name for name in names if is_result_name(name, surely=True)]
    *rivals, result = sure or list(filter(is_result_name, names)) or names[-1:]
    if rivals:
        cause = f'both "{rivals[0]}" and "{result}" could be the result; rename the other one'
        raise GolfcheckError(cause, path, line)
    if not (sure or (is_result_name(result) and result == names[-1])):
        notes.append(f'line {line}: "{result}" is taken as the result; if not, name that "expect"')
    for number, record in records:
        if not isinstance(record, dict) or record.keys() != first.keys():
            shape = f"an object with the keys {', '.join(first)}"
            raise GolfcheckError(f"the first line is {shape}, and this one is not", path, number)
    arguments = [name for name in names if name != result]
    for number, record in records:
        if [key for key in record if key in arguments] != arguments:
            order = f"the order of line {line}, which is {', '.join(arguments)}"
            notes.append(f"line {number} has its keys in another order; arguments come in {order}")
            break
    columns = [*labels, *arguments, result]
    rows = [(number, [record[key] for key in columns]) for number, record in records]
    return tabulated(path, [*arguments, result], rows, notes, labels)


def _from_lists(path: Path, records: Sequence[Record]) -> Draft:
    line, first = records[0]
    for number, record in records:
        if not isinstance(record, list | dict) or not record:
            cause = 'each line must be one case, as in {"args": [1, 2], "expect": 3} or [1, 2, 3]'
            raise GolfcheckError(cause, path, number)
        if not isinstance(record, list) or len(record) != len(first):
            cause = f"the first line is a list of {len(first)}, and this one is not"
            raise GolfcheckError(cause, path, number)
    if records[1:] and set(map(type, first)) == {str} and is_result_name(first[-1], surely=True):
        return tabulated(path, first, records[1:], [f"line {line} is taken as a header"])
    notes = []
    if len(records) == 1 and all(isinstance(item, list | dict) for item in first):
        notes.append(f"line {line} is taken as one case; if it is a list of them, give each a line")
    return tabulated(path, [], records, notes)
