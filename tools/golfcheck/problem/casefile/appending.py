"""Adding cases to a case file on disk, safely against crashes and against other writers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from yaml import YAMLError

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import MAX_CASE_FILE, Changed, Text, locked, read_text
from golfcheck.core.notation.literals import literal
from golfcheck.problem.casefile.reader import problem_from, read_fields, read_problem
from golfcheck.problem.casefile.writer import with_cases, with_key
from golfcheck.problem.problem import Problem
from golfcheck.reading.cases import case_fields

_TRIES = 3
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
        if "compare" in read_fields(self.root, file, self.text)[0]:
            return self
        text = with_key(self.text, "compare", compare)
        return replace(self, text=text, problem=read_problem(self.root, file, text))

    def append(self, cases: Sequence[Case]) -> tuple[list[Case], list[Case]]:
        """Append the cases whose input is new. Returns those as they now stand, and the repeats.

        A repeat with another result is an error. If the file has been saved since it was read, the
        cases go after what it holds now.
        """
        file, version = self.problem.file, self
        with locked((self.root / file).parent):
            for _ in range(_TRIES):
                with suppress(Changed):
                    if version.saved == read_text(self.root / file, file):
                        return version._append(cases)
                version = CaseFile.read(self.root, file)
        raise Changed("something else keeps saving it, so nothing was added", file)

    def _append(self, cases: Sequence[Case]) -> tuple[list[Case], list[Case]]:
        file, compare = self.problem.file, self.problem.compare
        known = {case.key: case for case in self.problem.cases}
        new, repeats = [], []
        for case in cases:
            if (old := known.get(case.key)) is None:
                new.append(known.setdefault(case.key, case))
            elif compare.same_result(old.input, old.expected, case.expected):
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
        """Parsing is slow, so the lines of all cases but the first and the last are set aside.

        Where the rest does not read as it should without them, the whole text is worked on.
        """
        text, own = self.text, [c for c in self.problem.cases if c.file == self.problem.file]
        if len(own) > 2 and (own[0].line or 0) < (second := own[1].line or 0) < (own[-1].line or 0):
            aside = (own[-1].line or 0) - second
            starts = [0, *(found.end() for found in _LINE_END.finditer(text))]
            start, end = starts[second - 1], starts[second - 1 + aside]
            with suppress(GolfcheckError, YAMLError):
                short, added = self._checked(text[:start] + text[end:], [own[0], own[-1]], new)
                if short.startswith(text[:start]):
                    added = [replace(case, line=(case.line or 0) + aside) for case in added]
                    return text[:end] + short[start:], added
        return self._checked(text, own, new)

    def _checked(
        self, text: str, own: Sequence[Case], new: Sequence[Case]
    ) -> tuple[str, list[Case]]:
        """The text with the new cases, and those as they are read back from it."""
        root, file = self.root, self.problem.file
        try:
            fields, _ = read_fields(root, file, text := with_cases(text, new))
            fields.pop("include", None)
            found = problem_from(fields, root, file, self.problem.hooks).cases
        except GolfcheckError as error:
            cause = error.message
        else:
            if list(map(_content, found)) == list(map(_content, [*own, *new])):
                return text, list(found[len(own) :])
            cause = "it would not read back as it was given"
        raise GolfcheckError(f"cannot append the case, since {cause}; nothing was added", file)


def _content(case: Case) -> str:
    fields = case_fields(case)
    given = {key: value for key, value in fields.items() if key not in ("stdin", "argv") or value}
    return literal(given, max_bits=256)
