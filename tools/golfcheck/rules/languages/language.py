"""What a row of the table of languages says."""

import re
from dataclasses import dataclass

from golfcheck.core.outcomes import Outcome, complaint_in, encode
from golfcheck.rules.languages.code_pages import code_pages
from golfcheck.rules.languages.dialects import Dialect


@dataclass(frozen=True)
class Language:
    """How to count and run one language.

    In a command, `{source}` is the answer's file and `{binary}` is what `compile` makes of it.
    """

    name: str
    title: str
    extensions: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()  # what else a heading or --language may call it
    run: tuple[str, ...] = ()
    compile: tuple[str, ...] = ()
    install: str = ""  # what to install where the toolchain is missing
    code_page: str | None = None  # see code_pages.py
    driver: str = "command"  # how it is run: see run/drivers.py
    own_forms: tuple[str, ...] = ()  # of its functions: values of `passing` and `output`
    prints_quotes: bool = False  # whether its shortest way to print puts quotes around text
    uncallable: str | None = None  # a pattern for the start of a function, if none can be called
    dialect: Dialect = Dialect()  # how its programs take input and write values
    probe: str | None = None  # a program that prints 1, to see whether the tool itself works
    veil: str | None = None  # a line that hides a quine's source, and changes nothing else
    is_configured: bool = False  # its commands are a workspace's, and may have flags of their own
    env: tuple[tuple[str, str], ...] = ()
    deep_flags: tuple[str, ...] = ()  # what gives a program 100 times the depth of recursion
    deep_env: tuple[tuple[str, str], ...] = ()
    locate: tuple[str, ...] = ()  # flags that make a version manager's shim name the real tool
    reads: tuple[str, ...] = ()  # what the toolchain must read beyond its installation; * is any
    overhead: int = 0  # MiB that the runtime reserves before the answer uses any
    startup: float = 0  # seconds that each run of a program takes to start, if that is slow
    truths: tuple[tuple[str, bool], ...] = ()  # printed values whose truth is not as in Python
    other_truth: bool | None = None  # of all else that it prints, if not as in Python
    booleans: tuple[str, str] | None = None  # how it prints false and true, if not as Python does
    out_of_memory: str = "(?i)out of memory|cannot allocate"  # patterns in the last of stderr
    out_of_stack: str = "(?i)stack overflow"
    lacks_a_library: str | None = None  # likewise, with a group for the library's name

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, self.title.partition(" (")[0], *self.aliases

    @property
    def is_python(self) -> bool:
        """Whether its answers can be read, and so rewritten, as Python."""
        return self.driver == "python"

    @property
    def is_compiled(self) -> bool:
        return any("{binary}" in word for word in self.run)

    def missing_library(self, got: Outcome) -> str | None:
        """The library that a run could not load, if that is what ended it."""
        missing = self.lacks_a_library and re.search(self.lacks_a_library, complaint_in(got))
        return missing[1] if missing else None

    def decoded(self, source: bytes) -> bytes:
        """An answer's file in UTF-8, though it may be saved in the language's code page."""
        if not self.code_page:
            return source
        page = code_pages()[self.code_page]
        if page.is_decoded and page.is_encoding_of(source):
            return encode(page.decode(source))
        return source
