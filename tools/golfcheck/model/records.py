"""`@record`: a dataclass that is cheap to define, for the values that every run needs.

`dataclass` compiles up to six methods for each class, which came to a quarter of a small run.
Records share theirs. mypy takes a record to be frozen unless it says `frozen=False`. An exported
one says `frozen=True`, to have that enforced as it runs.
"""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, field, fields
from functools import partial
from itertools import dropwhile
from types import FunctionType
from typing import Any, TypeVar, dataclass_transform, overload

T = TypeVar("T")


@overload
def record(cls: type[T], /) -> type[T]: ...
@overload
def record(
    *, eq: bool = ..., frozen: bool = ..., kw_only: bool = ...
) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: Any = None, /, *, eq: bool = True, **options: bool) -> Any:
    if cls is None:
        return partial(record, eq=eq, **options)
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would work one out
    dataclass(cls, init=False, repr=False, eq=False, **options)
    cls._factories = [
        (own.name, own.default_factory) for own in fields(cls) if own.default_factory is not MISSING
    ]
    methods = {"__init__": _init_of(cls), "__repr__": _repr}
    methods |= {"__eq__": _eq, "__hash__": _hash} if eq else {}
    for name in methods.keys() - vars(cls).keys():
        setattr(cls, name, methods[name])
    return cls


def _init_of(cls: Any) -> Callable[..., None]:
    """`_init` with a parameter for each field, so that Python binds and checks the arguments."""
    positional = [own for own in fields(cls) if own.init and not own.kw_only]
    by_keyword = [own for own in fields(cls) if own.init and own.kw_only]
    names = ("self", *(own.name for own in positional + by_keyword))
    code = _init.__code__.replace(
        co_name="__init__",
        co_qualname=f"{cls.__qualname__}.__init__",
        co_varnames=names,
        co_nlocals=len(names),
        co_argcount=1 + len(positional),
        co_kwonlyargcount=len(by_keyword),
    )
    defaults = {own.name: own.default for own in fields(cls) if own.default is not MISSING}
    defaults |= {name: MISSING for name, _ in cls._factories}
    optional = dropwhile(lambda own: own.name not in defaults, positional)
    init = FunctionType(code, globals(), argdefs=tuple(defaults[own.name] for own in optional))
    init.__kwdefaults__ = defaults
    init.__annotations__ = {own.name: own.type for own in fields(cls)} | {"return": None}
    return init


def _init() -> None:
    _fill(locals())


def _fill(values: dict[str, Any]) -> None:
    self = values.pop("self")
    for name, factory in self._factories:
        if values.get(name, MISSING) is MISSING:
            values[name] = factory()
    vars(self).update(values)
    if hasattr(self, "__post_init__"):
        self.__post_init__()


def _values(self: Any) -> tuple[Any, ...]:
    return tuple([getattr(self, own.name) for own in fields(self) if own.compare])


def _eq(self: object, other: object) -> Any:
    return _values(self) == _values(other) if type(other) is type(self) else NotImplemented


def _hash(self: object) -> int:
    return hash(_values(self))


def _repr(self: Any) -> str:
    shown = (f"{own.name}={getattr(self, own.name)!r}" for own in fields(self) if own.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
