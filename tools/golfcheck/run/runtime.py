"""What all the solutions of a run share."""

import itertools
import resource
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.run.interpreters import Interpreter, find_interpreter, own_interpreter
from golfcheck.run.launchers import ForkServer, environment
from golfcheck.run.limits import remove_tree
from golfcheck.run.machine import ulimit_advice
from golfcheck.run.sandbox import Sandbox, layers_for

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")
R = TypeVar("R")

_TICK = 0.01  # seconds between the watchdog's looks
_OPEN_FILES = 10240
_PROCESSES_FOR_EACH_CORE = 6
# Closed although they lie among the tools: our copy of the bundled solutions, and where containers
# keep their projects.
_NO_TOOLS = (Path(__file__).parents[1] / "bundled", Path("/usr/src"), Path("/usr/local/src"))


class Closed(Exception):
    """The run is over, as after Ctrl-C, so a thread that still works for it must stop."""


class Watched(Protocol):
    @property
    def weight(self) -> int: ...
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
        self._watchdog = threading.Thread(target=self._keep_watch, daemon=True)
        with _lack_of_threads_explained():
            self._watchdog.start()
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
        self._watchdog.join()
        remove_tree(self.folder)

    @cached_property
    def sandbox(self) -> Sandbox:
        return Sandbox(self.layers, self._private)

    def each(self, work: Callable[[T], R], items: Iterable[T]) -> list[R]:
        """`work` on every item, side by side. The first stays in this thread, where Ctrl-C is."""
        items = list(items)
        if len(items) < 2 or self.width < 2:
            return list(map(work, items))
        with threads(self.width) as executor:
            others = executor.map(work, items[1:])
            return [work(items[0]), *others]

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
            if known and known.is_alive:
                return known
            if known:  # it was killed from outside
                self._dead_launchers.append(known)
            env = environment(seed) | {"PYTHONUSERBASE": python.user_base}
            launcher = ForkServer(python.path, env, self.folder)
            self._launchers[python.path, seed] = launcher
            return launcher

    def watch(self, host: Watched) -> None:
        with self._lock:
            self._check_open()
            self._watched.add(host)

    @property
    def is_crowded(self) -> bool:
        """Whether there are so many processes that a host which falls idle should end."""
        processes = sum(host.weight for host in list(self._watched))
        return processes > _PROCESSES_FOR_EACH_CORE * (self.width + 1)

    def forget(self, host: Watched) -> None:
        self._watched.discard(host)

    def _check_open(self) -> None:
        if self._closed.is_set():
            raise Closed

    def _keep_watch(self) -> None:
        last = time.monotonic()
        while not self._closed.wait(_TICK):
            now = time.monotonic()
            elapsed = now - last
            last = now
            for host in list(self._watched):
                with suppress(OSError, MemoryError):  # or no limit would hold from then on
                    host.inspect(elapsed)


@contextmanager
def threads(count: int) -> Iterator["Executor"]:
    """An executor whose threads are waited for at its end, unless that is by Ctrl-C.

    They only wait on hosts, and so they then end as soon as the runtime does.
    """
    from concurrent.futures import ThreadPoolExecutor  # which a run of one answer can do without

    executor = ThreadPoolExecutor(count)
    is_interrupted = False
    try:
        with _lack_of_threads_explained():
            yield executor
    except KeyboardInterrupt:
        is_interrupted = True
        raise
    finally:
        executor.shutdown(wait=not is_interrupted, cancel_futures=True)


@contextmanager
def _lack_of_threads_explained() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        if "start new thread" not in str(error):
            raise
        raise GolfcheckError(f"cannot start a thread{ulimit_advice()}") from None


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
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))
