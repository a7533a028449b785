"""`@record`: a dataclass that is cheap to define, for golfcheck's own values.

`dataclass(frozen=True)` compiles six methods for each class, which came to a quarter of a small
run. A record compiles only `__init__`, shares the rest, and is frozen by mypy alone.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any, TypeVar, dataclass_transform, overload

T = TypeVar("T")


@overload
def record(cls: type[T], /) -> type[T]: ...
@overload
def record(*, kw_only: bool = False, eq: bool = True) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: Any = None, /, *, kw_only: bool = False, eq: bool = True) -> Any:
    if cls is None:
        return partial(record, kw_only=kw_only, eq=eq)
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would work one out
    shared = {"__repr__": _repr} | ({"__eq__": _eq, "__hash__": _hash} if eq else {})
    for name in shared.keys() - vars(cls).keys():
        setattr(cls, name, shared[name])
    return dataclass(cls, repr=False, eq=False, kw_only=kw_only)


def _values(self: Any) -> tuple[Any, ...]:
    return tuple([getattr(self, own.name) for own in fields(self) if own.compare])


def _eq(self: object, other: object) -> Any:
    return _values(self) == _values(other) if type(other) is type(self) else NotImplemented


def _hash(self: object) -> int:
    return hash(_values(self))


def _repr(self: Any) -> str:
    shown = (f"{own.name}={getattr(self, own.name)!r}" for own in fields(self) if own.repr)
    return f"{type(self).__name__}({', '.join(shown)})"
