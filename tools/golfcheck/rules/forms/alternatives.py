"""The forms that an answer may mean, usual ones first. Its own options are left as they are.

A form is tried unaided only if a post could state it and its readers would accept it. The others
are *doubtful*: they hand the answer something that the case does not have, such as brackets, and
so can make a slip come out right. They are tried only for a hint.

Forms of input each need runs of their own. Forms of output can all be tried on one run.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import permutations, product
from typing import Any

from golfcheck.core.cases import Case, Form, is_telling
from golfcheck.core.notation.literals import as_text, literal
from golfcheck.core.outcomes import Printed, Raised, choices_of
from golfcheck.core.values import all_scalars, leaves, plain
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.compare.printed import scalar, trimmed
from golfcheck.rules.forms.convention import Convention
from golfcheck.rules.forms.options import Options
from golfcheck.rules.forms.signature import Signature
from golfcheck.rules.forms.spellings import INDEXES, SPELLINGS
from golfcheck.rules.forms.ways import CALLS, INPUTS, PASSINGS, TERMS

_SEPARATORS = (" ", ",", ", ")
# Past so many arguments, all their orders, or all mixtures of their spellings, would be too many.
_MOST_TO_ORDER = 4
_MOST_TO_MIX = 3
_OF_PICTURES = (None, "lines", "rows")  # the spellings that padding may go with
_MOST_BITS = 256  # of an integer that is written in decimal, only to tell it from another


@dataclass(frozen=True)
class Alternative:
    """Options that an answer may mean. The less their `rarity`, the sooner they are tried."""

    options: Options = field(default_factory=Options)
    rarity: int = 0
    is_doubtful: bool = False

    def along_with(self, other: "Alternative") -> "Alternative":
        return Alternative(
            self.options.over(other.options),
            self.rarity + other.rarity,
            self.is_doubtful or other.is_doubtful,
        )


AS_IT_IS = Alternative()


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
        dimensions.append(list(_layouts(signature, kind, columns)))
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


def _layouts(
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
        yield Alternative(Options(takes=takes), rarity, is_doubtful)


def _spellings_of_argument(
    convention: Convention, kind: str, values: Sequence[Any]
) -> dict[str, bool]:
    """Each spelling that suits the values, with whether it is doubtful."""
    signature = convention.signature
    names = [name for name in _spellings_in(convention) if SPELLINGS[name].is_for_arguments]
    fitting = {}
    for name, spelled in _spellings_of(values, names).items():
        if name in INDEXES:
            if all(type(value) is int for value in values) and not signature.terms:
                fitting[name] = not signature.has_either_index
        elif name == "words" and _is_prose(values):  # to find the words may be the challenge
            fitting[name] = True
        elif kind == "function":
            pairs = zip(values, spelled, strict=True)
            fitting[name] = any(_gains_text(signature, name, *pair) for pair in pairs)
        elif SPELLINGS[name].is_for_programs:
            fitting[name] = False  # but see `_is_read_as_text` in judge/forms/finder.py
    return fitting


def _spellings_in(convention: Convention) -> list[str]:
    """Those that the answer's language has."""
    is_python = convention.language.is_python
    return [name for name, one in SPELLINGS.items() if is_python or not one.is_only_for_python]


def _spellings_of(values: Sequence[Any], names: Sequence[str]) -> dict[str, list[Any]]:
    """The values in each spelling that holds them all, less any that repeats an earlier one."""
    spellings = {}
    seen = set()
    needless = _needless(values)
    for name in names:
        if name in needless:
            continue
        try:
            spelled = list(map(SPELLINGS[name].write, values))
        except ValueError:
            continue
        key = literal(spelled, max_bits=_MOST_BITS)
        if key not in seen or name == "mixed":  # which is written as `text` is, but reads more
            seen.add(key)
            spellings[name] = spelled
    return spellings


def _needless(values: Sequence[Any]) -> set[str]:
    """Spellings that nobody would use for these values, and that could only hide a slip."""
    needless = set()
    if 0 not in leaves(list(values)):  # then they count from 1 already
        needless.add("from_1")
    if all(type(value) is str for value in values):  # these would only wrap the text in a list
        if not any("\n" in value.strip() for value in values):
            needless |= {"lines", "rows", "matrix", "column"}
        if not any(" " in value.strip() for value in values):
            needless.add("words")
    if not any(type(leaf) is str and "/" in leaf for leaf in leaves(list(values))):
        needless.add("fraction")
    if not any(type(value) is str and ", " in value for value in values):
        needless.add("items")
    if not any(type(leaf) in (int, float) for leaf in leaves(list(values))):
        needless.add("mixed")
    return needless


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


def forms_of_output(
    convention: Convention, kind: str, cases: Sequence[Case], comparison: Comparison
) -> list[Alternative]:
    """Each way to take the outcome of a run. The first changes nothing."""
    own = convention.options
    is_a_place = "output_in" in convention.worker_orders
    has_a_meaning = own.output not in (None, "padded") and not is_a_place
    if own.gives or has_a_meaning or comparison.is_about_spelling:
        return [AS_IT_IS]
    results = [result for case in cases for result in choices_of(case.expected)]
    types = set(map(type, results))

    if comparison.is_true_or_false or types == {bool}:
        # With cases of one truth alone, an answer that always crashed, or never did, would pass.
        has_both_truths = Raised not in types and len(set(map(bool, results))) == 2
        if own.output or not has_both_truths:
            return [AS_IT_IS]
        by_error = "raises" if kind == "function" else "exit_code"
        return [AS_IT_IS, Alternative(Options(output=by_error))]

    forms = [AS_IT_IS, *_gives(convention, cases, results)]
    if kind == "program" and convention.language.prints_quotes and _are_plain_texts(cases):
        forms.append(Alternative(Options(gives="repr")))
    if kind == "function" and not own.output and _are_pictures(cases, results):
        padded = Alternative(Options(output="padded"))
        forms += [padded.along_with(form) for form in forms if form.options.gives in _OF_PICTURES]
    # With fewer numbers than this beside 0 and 1, a crash and one `exit` could give them all.
    if kind == "program" and types == {int} and len(set(results) - {0, 1}) > 1:
        forms.append(Alternative(Options(output="status")))
    return forms


def _are_plain_texts(cases: Sequence[Case]) -> bool:
    """Whether each result is text, and any quote around it can only come from printing it."""
    if not all(type(case.expected) is str for case in cases):
        return False
    texts = [leaf for case in cases for leaf in leaves([case.input, case.expected])]
    return not any(isinstance(text, str) and '"' in text for text in texts)


def _are_pictures(cases: Sequence[Case], results: Sequence[Any]) -> bool:
    """Whether they are texts of several lines, and the challenge is not about where lines end."""
    if not all(type(result) is str for result in results):
        return False
    given = [leaf for case in cases for leaf in leaves(list(case.input)) if type(leaf) is str]
    has_padding = any(text.strip() and trimmed(text) != text for text in [*given, *results])
    return not has_padding and any("\n" in result for result in results)


def _gives(
    convention: Convention, cases: Sequence[Case], results: Sequence[Any]
) -> Iterator[Alternative]:
    """A spelling must be able to hold every result, or it would overlook what they differ in."""
    values = [
        result.text if isinstance(result, Printed) else plain(result)
        for result in results
        if not isinstance(result, Raised)
    ]
    has_either_index = convention.signature.has_either_index
    names = [name for name in _spellings_in(convention) if SPELLINGS[name].is_for_results]
    for name in _spellings_of(values, names):
        if name in INDEXES:
            if _results_may_be_indexes(cases):
                yield Alternative(Options(gives=name), is_doubtful=not has_either_index)
        elif name != "value":
            yield Alternative(Options(gives=name), is_doubtful=name == "repr")


def _results_may_be_indexes(cases: Sequence[Case]) -> bool:
    """Whether each points into an argument. Any other number that is off by one is just wrong."""
    for case in cases:
        lengths = [len(value) for value in case.input if isinstance(value, str | list | tuple)]
        if type(case.expected) is list:  # as in an order of the numbers up to n
            lengths += [value for value in case.input if type(value) is int]
        if not lengths:
            return False
        if not all(type(leaf) is int and leaf <= max(lengths) for leaf in leaves(case.expected)):
            return False
    return True
