"""The ways in which an answer may be run, each of which needs runs of its own."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import Any

from golfcheck.core.cases import Case, Form, is_telling
from golfcheck.core.notation.literals import as_text
from golfcheck.core.values import all_scalars
from golfcheck.rules.compare.printed import scalar
from golfcheck.rules.forms.alternatives.base import (
    AS_IT_IS,
    Alternative,
    spellings_in,
    spellings_of,
)
from golfcheck.rules.forms.convention import Convention
from golfcheck.rules.forms.options import Options
from golfcheck.rules.forms.signature import Signature
from golfcheck.rules.forms.spellings import INDEXES, SPELLINGS
from golfcheck.rules.forms.ways import CALLS, INPUTS, PASSINGS, TERMS

_SEPARATORS = (" ", ",", ", ")
# Past so many arguments, all their orders, or all mixtures of their spellings, would be too many.
_MOST_TO_ORDER = 4
_MOST_TO_MIX = 3


def forms_of_terms(convention: Convention) -> list[Alternative]:
    """The ways to give the terms of a sequence. The first changes nothing."""
    terms = convention.signature.terms
    if not terms or convention.options.terms:
        return [AS_IT_IS]
    names = [name for name in TERMS if name != f"from_{terms.first_index}"]
    return [AS_IT_IS, *(Alternative(Options(terms=name), 1) for name in names)]


def forms_of_input(convention: Convention, kind: str, cases: Sequence[Case]) -> list[Alternative]:
    """Each way to run a "function" or a "program" on the cases. The first changes nothing."""
    signature = convention.signature
    dimensions = [forms_of_terms(convention)]
    if kind == "function":
        dimensions.append(list(_places_of_output(convention, cases)))
        dimensions.append(list(_passings(convention, cases)))
    if kind == "program" and cases[0].form is not Form.ARGS:
        dimensions.append([AS_IT_IS, Alternative(Options(input="no_newline"), 1)])
    elif columns := _columns(cases):
        dimensions.append(list(_handovers(signature, kind, columns)))
        dimensions.append(list(_orders(signature, len(columns))))
        dimensions.append(list(_takes(convention, kind, columns)))

    own = convention.options
    mixtures = [AS_IT_IS]
    for dimension in dimensions:
        left_open = [choice for choice in dimension if not _overrules(choice.options, own)]
        mixtures = [
            mixture.along_with(choice)
            for mixture, choice in product(mixtures, left_open)
            if not any(_respells_twice(choice.options, other) for other in (mixture.options, own))
        ]
    return sorted(mixtures, key=lambda mixture: mixture.rarity)


def _columns(cases: Sequence[Case]) -> list[Sequence[Any]]:
    """The values of each argument, or nothing if the cases differ in how many they have."""
    if len({len(case.input) for case in cases}) > 1:
        return []
    return list(zip(*(case.input for case in cases), strict=True))


def _overrules(options: Options, own: Options) -> bool:
    return any(value and getattr(own, name) for name, value in vars(options).items())


def _respells_twice(one: Options, other: Options) -> bool:
    """A respelling on top of another can pick out any part of an argument."""

    def regroups(options: Options) -> bool:
        return options.call in ("list", "spread", "line") or options.input in ("line", "argv")

    return bool((one.takes and regroups(other)) or (other.takes and regroups(one)))


def _places_of_output(convention: Convention, cases: Sequence[Case]) -> Iterator[Alternative]:
    """Where a function may leave its output, other than in what it returns."""
    yield AS_IT_IS
    if any(map(is_telling, cases)):  # or else any function that prints nothing would pass
        yield Alternative(Options(output="printed"), 2)
    own_forms = convention.language.own_forms
    changeable = [value for value in cases[0].input[:1] if type(value) in (list, str)]
    if "buffer" in own_forms:  # it has pointers, through which any argument may change
        changeable = list(cases[0].input)
        yield Alternative(Options(output="buffer"), 3)
        yield Alternative(Options(output="buffer_first"), 4)
    result_type = type(convention.signature.result)
    if result_type in map(type, changeable):
        yield Alternative(Options(output="argument"), 3)
        if result_type is list and "resized" in own_forms:
            yield Alternative(Options(output="resized"), 4)


def _passings(convention: Convention, cases: Sequence[Case]) -> Iterator[Alternative]:
    """The language's own ways to call a function."""
    yield AS_IT_IS
    lengths = [[len(x) for x in case.input if isinstance(x, str | list | tuple)] for case in cases]
    asks_for_a_length = all(case.expected in own for case, own in zip(cases, lengths, strict=True))
    for name in filter(PASSINGS.__contains__, convention.language.own_forms):
        if not name.startswith("length"):
            yield Alternative(Options(passing=name), 2)
        elif any(lengths):
            yield Alternative(Options(passing=name), 1, is_doubtful=asks_for_a_length)


def _handovers(
    signature: Signature, kind: str, columns: Sequence[Sequence[Any]]
) -> Iterator[Alternative]:
    """How the arguments are handed over, taken together."""
    yield AS_IT_IS
    for key, ways in (("call", CALLS), ("input", INPUTS)):
        for name, way in ways.items():
            needs_several = name in ("curried", "list")
            is_possible = way.is_found and way.kind in (kind, None)
            if not is_possible or (needs_several and len(columns) < 2):
                continue
            options: dict[str, Any] = {key: name}
            if name != "line":
                yield Alternative(Options(**options), way.rarity)
                continue
            as_written = _separator_as_written(signature, columns)
            for place, separator in enumerate(dict.fromkeys([*_SEPARATORS, as_written or " "])):
                if separator != " ":
                    options["separator"] = separator
                is_doubtful = kind == "function" and separator != as_written
                yield Alternative(Options(**options), way.rarity + place, is_doubtful)


def _separator_as_written(signature: Signature, columns: Sequence[Sequence[Any]]) -> str | None:
    """The separator with which one line of all the arguments is just what the challenge writes."""
    are_scalars = all(map(all_scalars, columns))
    is_one_list = len(columns) == 1 and all(map(_is_flat_list, columns[0]))
    return signature.separator if are_scalars or is_one_list else None


def _orders(signature: Signature, arity: int) -> Iterator[Alternative]:
    yield AS_IT_IS
    names: tuple[str | int, ...] = tuple(signature.names)
    if len(names) != arity:
        names = tuple(range(1, arity + 1))
    if arity > 1:
        yield Alternative(Options(order=names[::-1]), 1)
    if arity <= _MOST_TO_ORDER:
        for order in permutations(names):
            if order not in (names, names[::-1]):
                yield Alternative(Options(order=order), 2)


def _takes(
    convention: Convention, kind: str, columns: Sequence[Sequence[Any]]
) -> Iterator[Alternative]:
    """A spelling for each argument."""
    fitting = [_spellings_of_argument(convention, kind, column) for column in columns]
    # An answer tends to take like arguments alike.
    alike = [tuple(name if name in names else "value" for names in fitting) for name in SPELLINGS]
    mixed = list(product(*fitting)) if len(columns) <= _MOST_TO_MIX else []
    yield AS_IT_IS
    for takes in dict.fromkeys(alike + mixed):
        if set(takes) == {"value"}:
            continue
        rarity = sum(SPELLINGS[name].rarity for name in set(takes))
        if takes not in alike:
            rarity += 1
        is_doubtful = any(names[name] for name, names in zip(takes, fitting, strict=True))
        yield Alternative(Options(takes=takes), rarity, is_doubtful or _is_uneven(takes, columns))


def _is_uneven(takes: Sequence[str], columns: Sequence[Sequence[Any]]) -> bool:
    """Whether two numbers are respelled in two ways, which changes how they compare."""
    pairs = zip(takes, columns, strict=True)
    of_numbers = {name for name, column in pairs if type(column[0]) is int}
    return len(of_numbers - {"value"}) > 1


def _spellings_of_argument(
    convention: Convention, kind: str, values: Sequence[Any]
) -> dict[str, bool]:
    """Each spelling that suits the values, with whether it is doubtful."""
    signature = convention.signature
    names = [name for name in spellings_in(convention) if SPELLINGS[name].is_for_arguments]
    fitting = {}
    for name, spelled in spellings_of(values, names).items():
        if name in INDEXES:
            if all(type(value) is int for value in values) and not signature.terms:
                fitting[name] = not signature.has_either_index
        elif name == "floats":  # to avoid whole division may be the challenge
            if kind == "function":
                fitting[name] = True
        elif name == "words" and _is_prose(values):  # to find the words may be the challenge
            fitting[name] = True
        elif kind == "function":
            pairs = zip(values, spelled, strict=True)
            fitting[name] = any(_gains_text(signature, name, *pair) for pair in pairs)
        elif SPELLINGS[name].is_for_programs:
            fitting[name] = False  # but see judge/forms/rescues.py
    return fitting


def _is_prose(values: Sequence[Any]) -> bool:
    words = [word for value in values if type(value) is str for word in value.split()]
    return any(type(scalar(word)) is str for word in words)


def _is_flat_list(value: Any) -> bool:
    return isinstance(value, list | tuple) and all_scalars(value)


def _gains_text(signature: Signature, name: str, value: Any, spelled: Any) -> bool:
    """Whether a function would get quotes, brackets or separators that the case does not have."""
    if name == "repr":
        return True
    if type(spelled) is not str or not isinstance(value, list | tuple):
        return False
    if name == "joined" and _is_flat_list(value):  # in which each index keeps its meaning
        return False
    return signature.separator is None or spelled != _as_written(value, signature.separator)


def _as_written(items: Sequence[Any], separator: str) -> str:
    """A list with no brackets, as a challenge writes it: a grid has a row on each line."""
    if all(map(_is_flat_list, items)):
        return "\n".join(_as_written_row(row, separator) for row in items)
    return _as_written_row(items, separator)


def _as_written_row(items: Sequence[Any], separator: str) -> str:
    return separator.join(map(as_text, items))
