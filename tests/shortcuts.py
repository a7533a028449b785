"""Further runs of an answer that has failed, which most tests do without to save time.

A test keeps one by the marker of the same name. `NO_SHORTCUTS=1 make test` keeps them all.
"""

import os

from golfcheck.judge.failures import hints
from golfcheck.judge.trials import python_2


def _nothing(*_):
    return ()


_SPARED = {
    "tries_python_2": [(python_2, "find_interpreter")],
    "hints_at_forms": [(hints, "other_convention"), (hints, "other_liberties")],
}
taken = []  # by the running test, for the commands that it forks


def for_test(test):
    if os.environ.get("NO_SHORTCUTS"):
        return []
    return [name for name in _SPARED if not test.get_closest_marker(name)]


def take(names, patch=setattr):
    taken[:] = names
    for name in names:
        for module, function in _SPARED[name]:
            patch(module, function, _nothing)
