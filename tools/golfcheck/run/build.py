"""Getting one solution ready to run: its files, its compiled form, and the briefs for its hosts."""

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, NamedTuple

from golfcheck.core.files import MAX_OUTPUT, MIB
from golfcheck.core.outcomes import Outcome, Printed, encode
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.rules.compare.exact import Grid
from golfcheck.rules.forms.convention import Convention
from golfcheck.rules.forms.option import FlagsOption
from golfcheck.rules.languages.dialects import Streams
from golfcheck.run import wire
from golfcheck.run.drivers import driver_of
from golfcheck.run.host import Brief, Died, Host
from golfcheck.run.interpreters import Interpreter
from golfcheck.run.limits import remove_tree
from golfcheck.run.runtime import Runtime
from golfcheck.run.toolchains import Missing

if TYPE_CHECKING:
    from golfcheck.run.templates import Callee

_DEEPER = 100  # times the usual depth of recursion
_COMPILE_TIME = 60.0
_COMPILE_MEMORY = 4096 * MIB
_COMPILE_SPACE = 256 * MIB


class Start(NamedTuple):
    """How a solution's process is started."""

    seed: int = 0  # of Python's hashes
    cold: bool = False  # a new interpreter for each run of a program, and not a fork
    deep: bool = False  # with a deeper stack


class Build:
    """A private copy of the source, so that the bytes that were counted are the bytes that run.

    `kind` is "function" or "program", where that is settled before the file is run. Raises Missing
    where the language cannot be run.
    """

    def __init__(
        self, runtime: Runtime, problem: Problem, solution: Solution, kind: str | None = None
    ) -> None:
        self.runtime = runtime
        self.problem = problem
        self.solution = solution
        self.kind = kind
        self.driver = driver_of(solution.language)
        self.toolchain = self.driver.toolchain(solution.language, solution.options.python)
        self.flags = FlagsOption.words(solution.options.tool_flags)
        self._compile_command = self._with_flags(self.toolchain.compile)
        self._run_command = list(self.toolchain.run)
        if not solution.language.is_compiled:
            self._run_command = self._with_flags(self.toolchain.run)
        self.callee: Callee | None = None  # once it is compiled, if a template can call it
        self.habits: set[int] = set()  # see `channel.HABITS`
        self.folder = runtime.new_folder()
        self.binary = self.folder / "program"
        # One name for all, since a file named after a module would hide that module.
        self.source = self.folder / f"answer{_extension(solution)}"
        self.source.write_bytes(solution.language.dialect.program(solution.source))

    def _with_flags(self, command: Sequence[str]) -> list[str]:
        """Flags come in after the tools are found, or a path among them would become readable."""
        if not command:
            return []
        try:
            return self.solution.language.dialect.with_flags(command, self.flags)
        except ValueError as refusal:
            raise Missing(str(refusal)) from None

    @property
    def server(self) -> Interpreter | None:
        """The started Python that its processes are forked from. Such a one cannot take flags."""
        python = self.toolchain.python
        if python and python.can_serve and not self.flags:
            return python
        return None

    @property
    def can_fork(self) -> bool:
        """Whether a program can be forked from a started interpreter."""
        return self.server is not None

    @property
    def may_be_function(self) -> bool:
        """Whether, once it is compiled, a host must load it to see what it is."""
        if self.driver.template:
            return self.callee is not None
        return self.driver.has_functions

    @property
    def entry(self) -> str | None:
        """The name that the function must have."""
        if self.solution.role == "reference":
            return self.driver.reference_entry
        return self.problem.entry

    @property
    def is_imported(self) -> bool:
        """Whether it is loaded and called as the 2025 championship did: see worker/imported.py."""
        solution = self.solution
        is_python_answer = solution.is_answer and solution.language.is_python
        is_contest = isinstance(self.problem.compare, Grid) and self.problem.entry is not None
        return is_contest and is_python_answer

    def compile(self) -> Outcome:
        """What the language's compiler or syntax check said. It is confined like the solution."""
        if self.kind == "program" or not self.driver.template:
            return self._compiled(self.source)
        from golfcheck.run.templates import PREPARERS, Draft  # only these languages need them

        cases = self.problem.cases or [self.problem.sample]
        draft = Draft(
            source=self.source,
            binary=self.binary,
            flags=self.flags,
            inputs=[case.input for case in cases],
            result=self.problem.signature.result,
            is_function=self.kind == "function",
            entry=self.entry,
            is_reference=self.solution.role == "reference",
            compile=self._compiled,
            command_for=lambda script: _filled(self._run_command, script, self.binary),
        )
        said, self.callee = PREPARERS[self.driver.template](draft)
        return said

    def _compiled(self, source: Path, *words: str) -> Outcome:
        if not self._compile_command:
            return Printed("")
        output = Path(self.binary.name)  # in the compiler's scratch folder
        command = [*_filled(self._compile_command, source, output), *words]
        brief = self._brief(Start(), programs=True, command=command, file_size=_COMPILE_SPACE)
        brief = replace(brief, memory=_COMPILE_MEMORY, scratch_size=_COMPILE_SPACE)
        return self.run_once(brief, _COMPILE_TIME, keep=output)

    def run_once(
        self, brief: Brief, seconds: float, streams: Streams = ("", []), keep: Path | None = None
    ) -> Outcome:
        """Run a program on one input. A file that it makes can be kept as the binary."""
        stdin, argv = streams
        request = wire.for_python([(encode(stdin), list(map(encode, argv)))])
        with closing(Host(self.runtime, brief)) as host:
            try:
                [outcome] = host.ask(request, 1, lambda _: seconds)
            except Died as death:
                return death.outcome
            host.end()
            if keep:
                self._keep_as_binary(host.scratch / keep)
        return outcome

    def _keep_as_binary(self, made: Path) -> None:
        if made.is_file() and not made.is_symlink():
            made.replace(self.binary)
            self.binary.chmod(0o700)

    def program_brief(self, start: Start) -> Brief:
        if self.can_fork and not start.cold:
            return self._brief(start, server=self.server, programs=True)
        tool, *words = _filled(self._run_command, self.source, self.binary)
        return self._brief(start, programs=True, command=[tool, *self._deep_flags(start), *words])

    def function_brief(self, start: Start, kind: str | None, convention: Convention) -> Brief:
        """A brief that first finds out what the file is, by running it on the problem's sample."""
        sample = self.problem.sample
        stdin = b""
        argv: list[bytes] = []
        if sample.input and not self.is_imported:
            stdin, argv = convention.streams(sample.input, sample.form)
        orders: dict[str, Any] = {
            "kind": kind,
            "is_first_seed": not start.seed,
            "argv": list(map(os.fsdecode, argv)),
            "entry": self.entry,
            "imported": self.is_imported,
            "module": "reference" if self.solution.role == "reference" else "__main__",
            **self.problem.compare.worker_orders,
            **convention.worker_orders,
        }
        if self.callee:
            orders["callee"] = asdict(self.callee)
            orders["starts_tool"] = not self.solution.language.is_compiled
        elif not self.server:
            orders["driver"] = self._worker_command(start)
        brief = self._brief(start, server=self.server, **orders)
        encode = self.driver.encoder(self.problem.signature)
        return replace(brief, stdin=stdin or b"\n", encode=encode)

    def _worker_command(self, start: Start) -> list[str]:
        """The command that a host becomes, to call functions that its own Python cannot."""
        folder = self.folder / "driver"
        if not folder.exists():
            folder.mkdir()
            self.driver.install_worker(folder)
        words = self.driver.worker_arguments(self._deep_flags(start), folder)
        return [self.toolchain.run[0], *self.flags, *words]

    def _deep_flags(self, start: Start) -> Sequence[str]:
        return self.solution.language.deep_flags if start.deep else ()

    def _brief(self, start: Start, server: Interpreter | None = None, **orders: Any) -> Brief:
        """Any server can start a command, so all that need no `server` share the first one."""
        language = self.solution.language
        env = self.driver.environment(self.toolchain, start.seed)
        if start.deep:
            env = env | dict(language.deep_env)
        command = orders.get("command") or []
        defaults = {
            # Only a tool may read its own /proc, which would add a third to a C program's run.
            "starts_tool": bool(command) and command[0] != str(self.binary),
            "source": str(self.source),
            "programs": False,
            "command": None,
            "driver": None,
            "callee": None,
            "env": env,
            "depth": _DEEPER if start.deep else 1,
            "output": MAX_OUTPUT,
            "file_size": MAX_OUTPUT + 1,
        }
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

    def with_users_name(self, text: str) -> str:
        """A message with the user's name for the file in place of the copy's."""
        return text.replace(str(self.source), self.solution.file)

    def close(self) -> None:
        remove_tree(self.folder)


def _extension(solution: Solution) -> str:
    """The file's own, if its language's tool knows that one."""
    known = solution.language.extensions
    own = PurePath(solution.file).suffix
    return own if own in known else "".join(known[:1])


def _filled(command: Sequence[str], source: Path, binary: Path) -> list[str]:
    words = [word.replace("{source}", str(source)) for word in command]
    return [word.replace("{binary}", str(binary)) for word in words]
