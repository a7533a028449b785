"""The hooks in cases/<problem>.py. They are the workspace's own code, and run in this process."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from golfcheck.core.cases import HOOK_NAMES, Hooks
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import MAX_SOURCE, read_bytes

_LARGEST = 16 * MAX_SOURCE  # bytes; hooks may hold tables that no answer would
_imported_by_hooks: set[str] = set()


def read_hooks(path: Path, shown: str) -> Hooks:
    """The hooks of a file that may not exist. What they raise comes out as a GolfcheckError."""
    if not path.is_file():
        return Hooks()
    source = read_bytes(path, _LARGEST, shown)
    _forget_users_modules()
    module = ModuleType(f"golfcheck_hooks_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up

    def located(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any) -> Any:
            known = len(sys.modules)
            try:
                return function(*args)
            except (Exception, SystemExit) as error:
                cause = f"{name} raised {type(error).__name__}: {error}"
                raise GolfcheckError(cause, shown, _line_of(error, str(path))) from None
            finally:
                if len(sys.modules) > known:
                    _imported_by_hooks.update(list(sys.modules)[known:])

        return call

    def load() -> None:
        # Python takes its bytecode for current after an edit that keeps the size and the second.
        usual = sys.dont_write_bytecode
        sys.dont_write_bytecode = True
        try:
            exec(compile(source, path, "exec"), vars(module))
        finally:
            sys.dont_write_bytecode = usual

    located("the file", load)()
    hooks = {}
    for name in HOOK_NAMES:
        if name in vars(module):
            hooks[name] = located(f"the hook {name}", vars(module)[name])
    return Hooks(file=shown, source=source, **hooks)


def _forget_users_modules() -> None:
    """A module that a hook has imported may have been edited since, as under `--watch`."""
    installed = (os.path.dirname(os.__file__), str(Path(__file__).parents[2]))
    while _imported_by_hooks:
        name = _imported_by_hooks.pop()
        file = getattr(sys.modules.get(name), "__file__", None) or ""
        is_installed = file.startswith(installed) or "-packages/" in file
        if file.endswith(".py") and not is_installed:
            del sys.modules[name]


def _line_of(error: BaseException, file: str) -> int | None:
    """The innermost line of the file that the error passed through."""
    line = None
    if isinstance(error, SyntaxError):
        line = error.lineno
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == file:
            line = trace.tb_lineno
        trace = trace.tb_next
    return line
