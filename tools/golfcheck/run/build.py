"""Getting one solution ready to run: its files, its compiled form, and the briefs for its hosts."""

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from golfcheck.core.outcomes import Outcome, Printed, encode
from golfcheck.core.sizes import MAX_OUTPUT, MIB
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.rules.compare.exact import Grid
from golfcheck.rules.forms.convention import Convention
from golfcheck.rules.forms.option import FlagsOption
from golfcheck.rules.languages.dialects import Streams
from golfcheck.run import wire
from golfcheck.run.drivers import driver_of
from golfcheck.run.host import Brief, Died, Host
from golfcheck.run.job import Start
from golfcheck.run.limits import remove_tree
from golfcheck.run.runtime import Runtime
from golfcheck.run.toolchains import Missing

_DEEPER = 100
_COMPILE_TIME = 60.0
_COMPILE_MEMORY = 4096 * MIB
_COMPILE_SPACE = 256 * MIB


class Build:
    """A private copy of the source, so that the bytes that were counted are the bytes that run.

    Raises Missing where the language cannot be run.
    """

    def __init__(self, runtime: Runtime, problem: Problem, solution: Solution) -> None:
        self.runtime = runtime
        self.problem = problem
        self.solution = solution
        self.flags = FlagsOption.words(solution.options.tool_flags)
        language = solution.language
        self.driver = driver_of(language)
        self.toolchain = self.driver.toolchain(language, solution.options.python)
        python = self.toolchain.python
        # A server has started already, so it cannot take flags.
        self.server = python if python and python.can_serve and not self.flags else None
        self.run_command: Sequence[str] = self.toolchain.run
        self.compile_command: Sequence[str] = self.toolchain.compile
        if self.compile_command:
            self.compile_command = self._with_flags(self.compile_command)
        if not language.is_compiled:
            self.run_command = self._with_flags(self.run_command)
        self.folder = runtime.new_folder()
        self.habits: set[int] = set()  # see `channel.HABITS`
        suffix = PurePath(solution.file).suffix
        suffix = suffix if suffix in language.extensions else "".join(language.extensions[:1])
        # One name for all, since a file named after a module would hide that module.
        self.source = self.folder / f"answer{suffix}"
        self.binary = self.folder / "program"
        self.source.write_bytes(language.dialect.program(solution.source))

    def _with_flags(self, command: Sequence[str]) -> list[str]:
        """Flags come in after the tools are found, or a path among them would become readable."""
        try:
            return self.solution.language.dialect.with_flags(command, self.flags)
        except ValueError as refusal:
            raise Missing(str(refusal)) from None

    @property
    def can_fork(self) -> bool:
        """Whether a program can be forked from a started interpreter."""
        return self.server is not None

    @property
    def entry(self) -> str | None:
        """The name that the function must have."""
        is_reference = self.solution.role == "reference"
        return self.driver.reference_entry if is_reference else self.problem.entry

    @property
    def is_imported(self) -> bool:
        """Whether it is loaded and called as the 2025 championship did: see worker/imported.py."""
        solution = self.solution
        is_python_answer = solution.role == "golf" and solution.language.is_python
        is_contest = isinstance(self.problem.compare, Grid) and self.problem.entry is not None
        return is_contest and is_python_answer

    def compile(self) -> Outcome:
        """What the language's compiler or syntax check said. It is confined like the solution."""
        if not self.toolchain.compile:
            return Printed("")
        output = Path(self.binary.name)  # in the compiler's scratch folder
        brief = self._brief(
            Start(), programs=True, command=self._filled(self.compile_command, output)
        )
        orders = brief.orders | {"file_size": _COMPILE_SPACE}
        brief = replace(brief, orders=orders, memory=_COMPILE_MEMORY, scratch_size=_COMPILE_SPACE)
        return self.run_once(brief, _COMPILE_TIME, keep=output)

    def run_once(
        self, brief: Brief, seconds: float, streams: Streams = ("", []), keep: Path | None = None
    ) -> Outcome:
        """Run a program on one input. A file that it makes can be kept as the binary."""
        request = encode(streams[0]), list(map(encode, streams[1]))
        with closing(Host(self.runtime, brief)) as host:
            try:
                [outcome] = host.ask(wire.for_python([request]), 1, lambda _: seconds)
            except Died as death:
                return death.outcome
            host.end()
            if keep and (made := host.scratch / keep).is_file() and not made.is_symlink():
                made.replace(self.binary)
                self.binary.chmod(0o700)
        return outcome

    def program_brief(self, start: Start) -> Brief:
        if self.can_fork and not start.cold:
            return self._brief(start, on_own_server=True, programs=True)
        tool, *words = self._filled(self.run_command, self.binary)
        return self._brief(start, programs=True, command=[tool, *self._flags(start), *words])

    def function_brief(self, start: Start, kind: str | None, convention: Convention) -> Brief:
        """A brief that first finds out what the file is, by running it on the problem's sample."""
        sample = self.problem.sample
        is_fed = sample.input and not self.is_imported
        stdin, argv = convention.streams(sample.input, sample.form) if is_fed else (b"", [])
        brief = self._brief(
            start,
            on_own_server=True,
            driver=None if self.server else self._worker_command(start),
            kind=kind,
            is_first_seed=not start.seed,
            argv=list(map(os.fsdecode, argv)),
            entry=self.entry,
            imported=self.is_imported,
            module="reference" if self.solution.role == "reference" else "__main__",
            **self.problem.compare.worker_orders,
            **convention.worker_orders,
        )
        return replace(brief, stdin=stdin or b"\n", encode=self.driver.encode)

    def _worker_command(self, start: Start) -> list[str]:
        """The command that a host becomes, to call functions that its own Python cannot."""
        if not (folder := self.folder / "driver").exists():
            folder.mkdir()
            self.driver.install_worker(folder)
        tool, *words = self.driver.worker_command(self.toolchain.run[0], self._flags(start), folder)
        return [tool, *self.flags, *words]

    def _flags(self, start: Start) -> Sequence[str]:
        return self.solution.language.deep_flags if start.deep else ()

    def _brief(self, start: Start, *, on_own_server: bool = False, **orders: Any) -> Brief:
        language = self.solution.language
        env = self.driver.environment(self.toolchain, start.seed)
        command = orders.get("command") or []
        defaults = {
            # Only a tool may read its own /proc, which would add a third to a C program's run.
            "starts_tool": bool(command) and command[0] != str(self.binary),
            "source": str(self.source),
            "programs": False,
            "command": None,
            "driver": None,
            "env": env | dict(language.deep_env if start.deep else ()),
            "depth": _DEEPER if start.deep else 1,
            "output": MAX_OUTPUT,
            "file_size": MAX_OUTPUT + 1,
        }
        # Any server can start a command, so all commands share the first one.
        server = self.server if on_own_server else None
        return Brief(
            launcher=self.runtime.launcher(start.seed if server else 0, server),
            orders=defaults | orders,
            language=language,
            tools=self.toolchain,
            folders=(str(self.folder),),
            memory=int(self.problem.limits.memory * MIB),
            trusted=self.solution.is_trusted,
            habits=self.habits,
        )

    def _filled(self, command: Sequence[str], binary: Path) -> list[str]:
        return [
            word.replace("{source}", str(self.source)).replace("{binary}", str(binary))
            for word in command
        ]

    def with_users_name(self, text: str) -> str:
        """A message with the user's name for the file in place of the copy's."""
        return text.replace(str(self.source), self.solution.file)

    def close(self) -> None:
        remove_tree(self.folder)
