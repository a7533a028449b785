"""What all the solutions of a run share."""

import itertools
import resource
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.run.interpreters import Interpreter, find_interpreter, own_interpreter
from golfcheck.run.launchers import ForkServer, environment
from golfcheck.run.limits import remove_tree
from golfcheck.run.sandbox import Sandbox, layers_for
from golfcheck.run.threads import Task, each

T = TypeVar("T")
R = TypeVar("R")

_TICK = 0.01
_HOSTS_FOR_EACH_CORE = 6
# Closed although they lie among the tools: our copy of the bundled solutions, and where containers
# keep their projects.
_NO_TOOLS = (Path(__file__).parents[1] / "bundled", Path("/usr/src"), Path("/usr/local/src"))


class Closed(Exception):
    """The run is over, as after Ctrl-C, so a thread that still works for it must stop."""


class Watched(Protocol):
    def inspect(self, elapsed: float) -> None: ...
    def abort(self) -> None: ...


class Runtime:
    """Fork servers, a temporary folder and a watchdog. Closing it ends every process of the run.

    Answers are kept from the `private` paths. `cores` is a semaphore with a unit for each answer
    that may run at once, where other processes share it.
    """

    def __init__(
        self,
        settings: Settings,
        private: Iterable[Path] = (),
        cores: AbstractContextManager[Any] | None = None,
    ) -> None:
        self.settings = settings
        self.layers = layers_for(settings)
        self.width = settings.cores
        self.cores = cores or threading.Semaphore(self.width)
        self.folder = Path(tempfile.mkdtemp(prefix="golfcheck-")).resolve()
        self._private = [*private, self.folder, Path.home(), *filter(Path.exists, _NO_TOOLS)]
        self._names = itertools.count()
        self._launchers: dict[tuple[str, int], ForkServer] = {}
        self._dead_launchers: list[ForkServer] = []
        self.tool_faults: dict[tuple[str, str | None, bool], str | None] = {}  # see tool_check.py
        self._watched: set[Watched] = set()
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._watchdog = Task(self._keep_watch)
        _allow_more_files()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed.set()
        for host in list(self._watched):
            host.abort()
        for launcher in (*self._launchers.values(), *self._dead_launchers):
            launcher.close()
        self._watchdog.wait()
        remove_tree(self.folder)

    @cached_property
    def sandbox(self) -> Sandbox:
        return Sandbox(self.layers, self._private)

    def each(self, work: Callable[[T], R], items: Iterable[T]) -> list[R]:
        """`work` on every item, with as many at a time as there are cores."""
        return each(work, items, self.width)

    def new_folder(self) -> Path:
        with self._lock:
            self._check_open()
            folder = self.folder / str(next(self._names))
            folder.mkdir()
        return folder

    def launcher(self, seed: int, python: Interpreter | None = None) -> ForkServer:
        """The source of hosts on an interpreter, golfcheck's own by default, with a hash seed."""
        python = python or own_interpreter()
        with self._lock:
            self._check_open()
            known = self._launchers.get((python.path, seed))
            if known and not known.is_alive:  # killed from outside
                self._dead_launchers.append(known)
            if not (known and known.is_alive):
                env = environment(seed) | {"PYTHONUSERBASE": python.user_base}
                self._launchers[python.path, seed] = ForkServer(python.path, env, self.folder)
            return self._launchers[python.path, seed]

    def watch(self, host: Watched) -> None:
        with self._lock:
            self._check_open()
            self._watched.add(host)

    @property
    def is_crowded(self) -> bool:
        """Whether there are so many hosts that one which falls idle should end."""
        return len(self._watched) > _HOSTS_FOR_EACH_CORE * (self.width + 1)

    def forget(self, host: Watched) -> None:
        self._watched.discard(host)

    def _check_open(self) -> None:
        if self._closed.is_set():
            raise Closed

    def _keep_watch(self) -> None:
        last = time.monotonic()
        while not self._closed.wait(_TICK):
            elapsed, last = time.monotonic() - last, time.monotonic()
            for host in list(self._watched):
                with suppress(OSError, MemoryError):  # or no limit would hold from then on
                    host.inspect(elapsed)


def check_settings(settings: Settings) -> None:
    """Refuse what this machine cannot do, before any work begins."""
    for version in settings.pythons:
        if not find_interpreter(version):
            raise GolfcheckError(
                f'no Python "{version}" starts here; golfcheck looks on PATH and in the folders of '
                "pyenv and uv, and also takes a path"
            )
    layers_for(settings)


def _allow_more_files() -> None:
    """Each host takes three descriptors, and a machine may have hundreds of cores."""
    with suppress(ValueError, OSError):
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10240)), hard))
