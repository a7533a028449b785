"""A record must do what a dataclass does, since programs hold the exported ones."""

import copy
import dataclasses
import inspect
import pickle
from dataclasses import FrozenInstanceError, dataclass, field

import pytest

from golfcheck import Options, Settings
from golfcheck.model.records import record


def defined_by(decorator):
    @decorator(frozen=True)
    class Base:
        name: str
        size: int = 0
        note: str = field(default="", compare=False, repr=False, kw_only=True)

    @decorator(frozen=True)
    class Box(Base):
        items: tuple = field(default_factory=tuple)
        seen: list = field(default_factory=list, init=False, compare=False)

        def __post_init__(self):
            self.seen.append(self.name)

    return Box


OURS, THEIRS = defined_by(record), defined_by(dataclass)


@pytest.mark.parametrize(
    ("args", "named"),
    [(["a"], {}), (["a", 2, (3,)], {"note": "n"}), ([], {"items": (1,), "name": "b"})],
)
def test_it_is_made_shown_and_compared_as_a_dataclass_is(args, named):
    ours, theirs = OURS(*args, **named), THEIRS(*args, **named)
    assert dataclasses.asdict(ours) == dataclasses.asdict(theirs)
    assert (repr(ours), hash(ours)) == (repr(theirs), hash(theirs))
    assert ours == dataclasses.replace(ours, note="other") != dataclasses.replace(ours, size=9)
    assert ours.seen is not OURS(*args, **named).seen


@pytest.mark.parametrize(
    ("args", "named"),
    [([], {}), (["a", 1, (), "n"], {}), (["a"], {"name": "b"}), (["a"], {"seen": []})],
)
def test_a_wrong_call_gets_the_same_error(args, named):
    with pytest.raises(TypeError) as ours:
        OURS(*args, **named)
    with pytest.raises(TypeError) as theirs:
        THEIRS(*args, **named)
    assert str(ours.value) == str(theirs.value)


def test_it_has_the_same_parameters():
    def parameters(cls):
        return [(p.name, p.kind, p.annotation) for p in inspect.signature(cls).parameters.values()]

    assert parameters(OURS) == parameters(THEIRS)
    assert OURS.__match_args__ == THEIRS.__match_args__
    assert inspect.signature(Settings).parameters["sandbox"].default == "auto"


def test_exported_records_are_frozen_and_can_be_copied():
    for value in (Settings(seed=3), Options(call="curried")):
        assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
        with pytest.raises(FrozenInstanceError):
            value.seed = 4


def test_a_program_can_extend_an_exported_record():
    @dataclass(frozen=True, kw_only=True)
    class Mine(Settings):
        label: str = ""

    assert dataclasses.asdict(Mine(seed=3, label="x")).items() >= {("seed", 3), ("label", "x")}
