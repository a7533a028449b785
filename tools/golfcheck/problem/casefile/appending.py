"""Adding cases to a case file on disk, safely against crashes and against other writers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from yaml import YAMLError

from golfcheck.core.cases import STREAMS, Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import MAX_CASE_FILE, Changed, Text, locked, read_text
from golfcheck.core.notation.literals import literal
from golfcheck.problem.casefile.reader import problem_from, read_fields, read_problem
from golfcheck.problem.casefile.writer import with_cases, with_key
from golfcheck.problem.problem import Problem
from golfcheck.reading.cases import case_fields

_TRIES = 3  # an editor may save the file meanwhile, but hardly time after time
_DECIMAL_BITS = 256  # larger integers are compared in hexadecimal, which is quick to spell
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")  # as YAML counts lines


@dataclass(frozen=True)
class CaseFile:
    """A case file as it was read. `text` is what it is to hold, but for new cases."""

    root: Path
    saved: Text
    text: str
    problem: Problem

    @classmethod
    def read(cls, root: Path, file: str) -> "CaseFile":
        saved = read_text(root / file, file)
        return cls(root, saved, saved.text, read_problem(root, file, saved.text))

    def comparing_by(self, compare: str) -> "CaseFile":
        """With this value for `compare`, unless it has one."""
        file = self.problem.file
        fields, _ = read_fields(self.root, file, self.text)
        if "compare" in fields:
            return self
        text = with_key(self.text, "compare", compare)
        return replace(self, text=text, problem=read_problem(self.root, file, text))

    def append(self, cases: Sequence[Case]) -> tuple[list[Case], list[Case]]:
        """Append the cases whose input is new. Returns those as they now stand, and the repeats.

        A repeat with another result is an error. If the file has been saved since it was read, the
        cases go after what it holds now.
        """
        file = self.problem.file
        version = self
        with locked((self.root / file).parent):
            for _ in range(_TRIES):
                with suppress(Changed):
                    if version.saved == read_text(self.root / file, file):
                        return version._append(cases)
                version = CaseFile.read(self.root, file)
        raise Changed("something else keeps saving it, so nothing was added", file)

    def _append(self, cases: Sequence[Case]) -> tuple[list[Case], list[Case]]:
        file = self.problem.file
        known = {case.key: case for case in self.problem.written_cases}
        new = []
        repeats = []
        for case in cases:
            old = known.get(case.key)
            if old is None:
                known[case.key] = case
                new.append(case)
            elif self.problem.compare.same_result(old.input, old.expected, case.expected):
                repeats.append(old)
            else:
                message = "this input is here already, with another result; nothing was added"
                raise GolfcheckError(message, old.file, old.line)
        if not new:
            return [], repeats
        text, added = self._with_cases(new)
        if len(self.saved.encode(text)) > MAX_CASE_FILE:
            raise GolfcheckError("the file would be over the limit of 64 MiB; use include", file)
        try:
            self.saved.replace_by(text, self.root / file)
        except GolfcheckError as error:
            raise type(error)(error.message, file) from None
        return added, repeats

    def _with_cases(self, new: Sequence[Case]) -> tuple[str, list[Case]]:
        """The text with the new cases, and those as they are read back from it."""
        own = [case for case in self.problem.written_cases if case.file == self.problem.file]
        return self._checked_by_its_ends(own, new) or self._checked(self.text, own, new)

    def _checked_by_its_ends(
        self, own: Sequence[Case], new: Sequence[Case]
    ) -> tuple[str, list[Case]] | None:
        """Parsing is slow, so the lines of all cases but the first and the last are set aside.

        None means that the rest does not read as it should without them.
        """
        if len(own) <= 2:
            return None
        first_line = own[0].line or 0
        second_line = own[1].line or 0
        last_line = own[-1].line or 0
        if not first_line < second_line < last_line:
            return None
        line_starts = [0] + [found.end() for found in _LINE_END.finditer(self.text)]
        start = line_starts[second_line - 1]
        end = line_starts[last_line - 1]
        head = self.text[:start]
        try:
            short, added = self._checked(head + self.text[end:], [own[0], own[-1]], new)
        except (GolfcheckError, YAMLError):
            return None
        if not short.startswith(head):
            return None
        lines_aside = last_line - second_line
        added = [replace(case, line=(case.line or 0) + lines_aside) for case in added]
        return self.text[:end] + short[start:], added

    def _checked(
        self, text: str, own: Sequence[Case], new: Sequence[Case]
    ) -> tuple[str, list[Case]]:
        """It refuses unless the text with the new cases reads back as the `own` and the `new`."""
        file = self.problem.file
        try:
            text = with_cases(text, new)
            fields, _ = read_fields(self.root, file, text)
            fields.pop("include", None)
            found = problem_from(fields, self.root, file, self.problem.hooks).written_cases
        except GolfcheckError as error:
            cause = error.message
        else:
            if list(map(_content, found)) == list(map(_content, [*own, *new])):
                return text, list(found[len(own) :])
            cause = "it would not read back as it was given"
        raise GolfcheckError(f"cannot append the case, since {cause}; nothing was added", file)


def _content(case: Case) -> str:
    """An empty stream is as one that is left out."""
    fields = case_fields(case)
    given = {key: value for key, value in fields.items() if value or key not in STREAMS}
    return literal(given, max_bits=_DECIMAL_BITS)
