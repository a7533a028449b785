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

_IMPORT, _CHANGES = opmap["IMPORT_NAME"], {opmap["STORE_ATTR"], opmap["DELETE_ATTR"]}
_LARGEST_OPERAND = 255  # that fits beside its opcode
# Using these changes nothing in them but caches. Of `sys`, that holds for what each run gets anew.
_MODULES = "bisect cmath itertools math operator sys"
# These are written in Python. Once their code or their caches are warm, they take less depth.
_MODULES_THAT_WARM_UP = "collections fractions functools heapq re string"
_OF_SYS = "argv exit maxsize stdin stdout stderr"
_OTHER_NAMES = (
    "getattr setattr delattr attrgetter methodcaller vars globals locals gi_frame",  # reach far
    "compile help license breakpoint",  # run code that is not checked
    "id hash",  # tell of the process
)
_NO_FUNCTIONS = ("<module>", "<listcomp>", "<setcomp>", "<dictcomp>")
_SUSPECT = frozenset(" ".join(_OTHER_NAMES).split()) | (vars(sys).keys() - _OF_SYS.split())


def may_leave_a_trace(code: CodeType) -> bool:
    modules = _MODULES.split() + ([] if _may_go_deep(code) else _MODULES_THAT_WARM_UP.split())
    return any(_is_suspect(part, modules) for part in with_nested(code))


def runs_text(code: CodeType) -> bool:
    """Whether it makes further code as it goes, which can only be checked then."""
    return any("eval" in part.co_names or "exec" in part.co_names for part in with_nested(code))


def _may_go_deep(code: CodeType) -> bool:
    """Text that is run by `eval` or `exec` may be a part of something that does."""
    has_functions = any(part.co_name not in _NO_FUNCTIONS for part in with_nested(code))
    return has_functions or runs_text(code) or code.co_filename == "<string>"


def _is_suspect(code: CodeType, modules: list[str]) -> bool:
    names, steps = code.co_names, code.co_code
    if len(names) > _LARGEST_OPERAND or any(map(_is_suspect_name, names)):
        return True
    imports = {names[steps[at + 1]] for at in range(0, len(steps), 2) if steps[at] == _IMPORT}
    return not (_CHANGES.isdisjoint(steps[::2]) and imports.issubset(modules))


def _is_suspect_name(name: str) -> bool:
    if name in ("__name__", "_"):
        return False
    return name in _SUSPECT or name.startswith("_")
