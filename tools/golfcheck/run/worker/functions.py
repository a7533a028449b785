"""A host that loads a Python file, says whether it is a function, and serves calls to that."""

from __future__ import annotations

import io
import os
import sys

from . import PYTHON_2, chance, channel, imported
from .calling import Caller, Capture, describe
from .finder import find_functions, prints_as_it_loads
from .reduce import TEXT
from .script import compile_file, flush, hide_frames, new_main, syntax_tree
from .versions import Versions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

signal = __import__("signal" if PYTHON_2 else "_signal")  # the wrapper would bring `enum`

_LONG = type(2**64)  # a type of its own on Python 2
_WAIT_FOR_A_THREAD = 1  # second


def serve(orders: dict[str, Any]) -> None:
    """Answer the harness until it hangs up. See run/loading.py for the first reply."""
    if hasattr(os, "register_at_fork"):  # a copy of this process must not answer too
        os.register_at_fork(after_in_child=_hang_up)
    capture = Capture(orders["output"])
    try:
        code = _compiled(orders)
    except Exception as error:
        _, _, traceback = describe(error, in_full=True)
        channel.reply([{"stopped": ["error", "it does not compile", traceback]}])
        return
    tree = syntax_tree(orders["source"])
    runs_watched_text = orders["is_first_seed"] and chance.note_habits(tree)

    def report(found: str, labels: list[str], error: Any = None) -> None:
        # Only a function, which has labels, goes on to run where it is watched.
        varies = runs_watched_text and not labels
        channel.reply([[found, varies, labels, error]])

    if orders["kind"] == "program":
        report("program", [])
        return
    hide_frames(3, orders["depth"])
    function = _load(code, tree, orders, capture, report)
    if function is None:
        return
    capture.take()
    os.ftruncate(2, 0)  # the compiler warns of most golf, which is no call's output
    if "versions" in orders:
        function = Versions(orders["versions"], native, capture).run
    if orders["imported"]:
        caller: Caller = imported.GridCaller(function, orders, capture)
    else:
        caller = Caller(function, orders, capture)
    while True:
        channel.reply(caller.call_each(native(channel.receive())))


def serve_on_old_python() -> None:
    """The start of a host that has replaced itself with an interpreter too old to be a server."""
    channel.reply(["ready"])
    serve(native(channel.receive()))


def _hang_up() -> None:
    os.closerange(channel.REQUESTS, channel.REPLIES + 1)


def native(value: Any) -> Any:
    """The value as this interpreter's programs expect it. On Python 2, text is `str`."""
    if not PYTHON_2:
        return value
    kind = type(value)
    if kind is dict:
        return dict(native(list(value.items())))
    if kind in (list, tuple, set, frozenset):
        return kind(map(native, value))
    if kind is TEXT:
        return value.encode("utf-8")
    if kind is _LONG:
        return int(value)
    return value


def _compiled(orders: dict[str, Any]) -> Any:
    if orders["imported"]:
        return imported.compile_file(orders["source"])
    return compile_file(orders["source"])


def _new_module(orders: dict[str, Any]) -> Any:
    if orders["imported"]:
        return imported.new_module(orders["source"])
    return new_main(orders["source"], orders["module"])


def _load(code: Any, tree: Any, orders: dict[str, Any], capture: Capture, report: Any) -> Any:
    """Run the file, `report` what it turned out to be, and return its function if it has one."""
    module = _new_module(orders)
    sys.modules[module.__name__] = module
    if orders["module"] == "reference":
        # Python takes its bytecode for current after an edit that keeps the size and the second.
        sys.dont_write_bytecode = True
    names = vars(module)
    sys.argv = [orders["source"]] + orders["argv"]
    undecided = orders["kind"] is None

    def acts_as_program() -> bool:
        try:
            return undecided and bool(os.lseek(0, 0, os.SEEK_CUR) or capture.size())
        except OSError:  # `open(0)` closes it when done
            return undecided

    def give_up_if_program(*_: Any) -> None:
        flush()
        if acts_as_program() or prints_as_it_loads(tree):
            report("slow program", [])
            os._exit(0)

    if undecided:  # a slow program need not run to its end just to be recognised
        signal.signal(signal.SIGALRM, give_up_if_program)
        signal.setitimer(signal.ITIMER_REAL, channel.SLICE, channel.SLICE)
    try:
        if orders["entry"]:
            functions = _named(code, module, orders["entry"])
            is_bare = False
        else:
            functions, is_bare = find_functions(code, tree, names)
        if undecided and functions:
            _bring_out_late_output(names)
    except BaseException as error:
        return report("raised", [], {"raised": describe(error, in_full=not undecided)})
    finally:
        if undecided:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
    flush()
    if acts_as_program():
        return report("program", [])
    if not functions:
        return report("nothing", [])
    label, function = functions[-1]
    others = [other for other, item in functions if item is not function]
    report("expression" if is_bare else "function", [label] + others)  # noqa: RUF005
    return function


def _named(code: Any, module: Any, entry: str) -> list[tuple[str, Any]]:
    exec(code, vars(module))
    function = getattr(module, entry, None)
    if not callable(function):
        return []
    return [(entry, function)]


def _bring_out_late_output(names: dict[str, Any]) -> None:
    """Do what the end of a program would, since a file may print only then."""
    if "threading" in sys.modules:
        for thread in sys.modules["threading"].enumerate()[1:]:
            if not thread.daemon:
                thread.join(_WAIT_FOR_A_THREAD)
    if "atexit" in sys.modules:
        sys.modules["atexit"]._run_exitfuncs()
    for item in list(names.values()):
        if isinstance(item, io.IOBase) and not item.closed:
            item.flush()
