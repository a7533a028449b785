"""Whether compiled code can leave a trace in its process that a later run could see.

Code that cannot is spared a fork for each input, which costs ten times what most programs do. Its
variables go with its module, so a trace would have to be in something that it did not make: in
another module, or in the process itself. The test errs towards yes. It guards against accidents,
and is no part of the confinement.
"""

from __future__ import annotations

import sys
from opcode import opmap

from .script import with_nested

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

_IMPORT = opmap["IMPORT_NAME"]
_CHANGES_AN_ATTRIBUTE = {opmap["STORE_ATTR"], opmap["DELETE_ATTR"]}
_LARGEST_OPERAND = 255  # that fits beside its opcode
# Using these changes nothing in them but caches. Of `sys`, that holds for what each run gets anew.
_MODULES = {"bisect", "cmath", "itertools", "math", "operator", "sys"}
_NEW_IN_SYS = {"argv", "exit", "maxsize", "stdin", "stdout", "stderr"}
# These are written in Python. Once their code or their caches are warm, they take less depth.
_MODULES_THAT_WARM_UP = {"collections", "fractions", "functools", "heapq", "re", "string"}
_REACH_ATTRIBUTES = {"getattr", "setattr", "delattr", "attrgetter", "methodcaller"}
_REACH_VARIABLES = {"vars", "globals", "locals", "gi_frame"}
_RUN_UNCHECKED_CODE = {"compile", "help", "license", "breakpoint"}
_TELL_OF_THE_PROCESS = {"id", "hash"} | (vars(sys).keys() - _NEW_IN_SYS)
_SUSPECT = _REACH_ATTRIBUTES | _REACH_VARIABLES | _RUN_UNCHECKED_CODE | _TELL_OF_THE_PROCESS
_NO_FUNCTIONS = ("<module>", "<listcomp>", "<setcomp>", "<dictcomp>")


def may_leave_a_trace(code: CodeType) -> bool:
    modules = _MODULES
    if not _may_go_deep(code):
        modules = _MODULES | _MODULES_THAT_WARM_UP
    return any(_is_suspect(part, modules) for part in with_nested(code))


def runs_text(code: CodeType) -> bool:
    """Whether it makes further code as it goes, which can only be checked then."""
    return any("eval" in part.co_names or "exec" in part.co_names for part in with_nested(code))


def _may_go_deep(code: CodeType) -> bool:
    """Text that is run by `eval` or `exec` may be a part of something that does."""
    has_functions = any(part.co_name not in _NO_FUNCTIONS for part in with_nested(code))
    return has_functions or runs_text(code) or code.co_filename == "<string>"


def _is_suspect(code: CodeType, modules: set[str]) -> bool:
    names = code.co_names
    if len(names) > _LARGEST_OPERAND or any(map(_is_suspect_name, names)):
        return True
    steps = code.co_code
    for at in range(0, len(steps), 2):  # each step is an opcode and its operand
        if steps[at] in _CHANGES_AN_ATTRIBUTE:
            return True
        if steps[at] == _IMPORT and names[steps[at + 1]] not in modules:
            return True
    return False


def _is_suspect_name(name: str) -> bool:
    if name in ("__name__", "_"):
        return False
    return name in _SUSPECT or name.startswith("_")
