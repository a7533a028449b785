"""The conventions that an answer may mean, usual ones first. Its own options are left as they are.

Those that change the input each need runs of their own. Those that change only how the output is
taken can all be tried on one run.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import Any

from golfcheck.core.cases import Case, Form
from golfcheck.core.notation.literals import literal
from golfcheck.core.outcomes import Printed, Raised, choices_of
from golfcheck.core.values import plain
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.forms.convention import Convention
from golfcheck.rules.forms.options import OPTIONS, Options
from golfcheck.rules.forms.spellings import SPELLINGS

Choice = tuple[int, dict[str, Any]]  # how rare it is, and its options

_AS_IT_IS: Choice = (0, {})
_SEPARATORS = (",", ", ")
_MOST_TO_MIX = 3  # arguments, past which all the mixtures would be too many


def ways_of_giving_terms(convention: Convention) -> list[Options]:
    return [Options(**options) for _, options in _terms(convention)[1:]]


def ways_of_taking_input(
    convention: Convention, kind: str, cases: Sequence[Case]
) -> Iterator[Options]:
    """The first changes nothing."""
    dimensions = [_terms(convention)]
    arities, form = {len(case.input) for case in cases}, cases[0].form
    if len(arities) == 1 and cases[0].input and (kind == "function" or form is Form.ARGS):
        columns = list(zip(*(case.input for case in cases), strict=True))
        dimensions += [
            _calls(kind, len(columns)),
            _orders(convention, len(columns)),
            _takes(kind, columns),
            _in_place(convention, kind, columns[0]),
        ]
    own = {name for name, value in vars(convention.options).items() if value}
    left_open = [[c for c in choices if own.isdisjoint(c[1])] for choices in dimensions]
    for mixture in sorted(product(*left_open), key=lambda m: sum([rarity for rarity, _ in m])):
        yield Options(**{name: value for _, options in mixture for name, value in options.items()})


def _terms(convention: Convention) -> list[Choice]:
    terms = convention.signature.terms
    if not terms or convention.options.terms:
        return [_AS_IT_IS]
    ways = [name for name in OPTIONS["terms"].ways if name != f"from_{terms.first_index}"]
    return [_AS_IT_IS, *((1, {"terms": name}) for name in ways)]


def _calls(kind: str, arity: int) -> list[Choice]:
    choices = [_AS_IT_IS]
    for option in ("call", "input"):
        for name, way in OPTIONS[option].ways.items():
            if way.rarity and way.kind in (kind, None) and (arity > 1 or name != "list"):
                choices.append((way.rarity, {option: name}))
                for more, separator in enumerate(_SEPARATORS if name == "line" else (), 1):
                    choices.append((way.rarity + more, {option: name, "separator": separator}))
    return choices if arity > 1 else [c for c in choices if c[1].get("call") != "curried"]


def _orders(convention: Convention, arity: int) -> list[Choice]:
    names: Sequence[Any] = convention.signature.names
    names = tuple(names if len(names) == arity else range(1, arity + 1))
    orders = permutations(names) if arity <= _MOST_TO_MIX + 1 else [names[::-1]]
    others = [order for order in orders if order != names]
    return [_AS_IT_IS, *((1 if o == names[::-1] else 2, {"order": o}) for o in others)]


def _takes(kind: str, columns: Sequence[Sequence[Any]]) -> list[Choice]:
    fitting = [_spellings_of(column, kind) for column in columns]
    # An answer tends to take like arguments alike.
    alike = [tuple([n if n in names else "value" for names in fitting]) for n in SPELLINGS]
    mixed = product(*fitting) if len(columns) <= _MOST_TO_MIX else ()
    choices = [_AS_IT_IS]
    for takes in list(dict.fromkeys([*alike, *mixed]))[1:]:
        rarity = sum(SPELLINGS[name].rarity for name in set(takes))
        choices.append((rarity if takes in alike else rarity + 1, {"takes": takes}))
    return choices


def _spellings_of(values: Sequence[Any], kind: str) -> list[str]:
    """Those that can hold all the values, less any that spell them as an earlier one does."""
    names: dict[str, str] = {}
    needless = _needless(values, kind)
    for name, spelling in SPELLINGS.items():
        if name in needless:
            continue
        try:
            if kind == "function" or spelling.is_for_programs:
                names.setdefault(literal(list(map(spelling.write, values)), max_bits=256), name)
        except ValueError:
            continue
    return list(names.values())


def _needless(values: Sequence[Any], kind: str) -> set[str]:
    """Spellings that would only wrap text in a list or in quotes, and so may hide a slip."""
    if not all(type(value) is str for value in values):
        return set()
    needless = {"repr"} if kind == "function" else set()
    if not any("\n" in value.strip() for value in values):
        needless |= {"lines", "rows", "matrix"}
    return needless if any(" " in value.strip() for value in values) else needless | {"words"}


def _in_place(convention: Convention, kind: str, firsts: Sequence[Any]) -> list[Choice]:
    is_likely = type(firsts[0]) is type(convention.signature.result) in (list, str)
    return (
        [_AS_IT_IS, (3, {"output": "argument"})]
        if is_likely and kind == "function"
        else [_AS_IT_IS]
    )


def ways_of_giving_output(
    convention: Convention, kind: str, cases: Sequence[Case], comparison: Comparison
) -> list[Options]:
    """The first changes nothing."""
    own, results = convention.options, [r for case in cases for r in choices_of(case.expected)]
    if own.gives or own.output not in (None, "argument") or comparison.is_about_spelling:
        return [Options()]
    types = set(map(type, results))
    # With cases of one truth alone, an answer that always crashed, or never did, would pass.
    if comparison.is_true_or_false or types == {bool}:
        decides = Raised not in types and len(set(map(bool, results))) == 2
        by_error = Options(output="raises" if kind == "function" else "exit_code")
        return [Options(), by_error] if decides and not own.output else [Options()]
    # A spelling must be able to hold every result, or it would overlook what they differ in.
    values = [r.text if isinstance(r, Printed) else r for r in results if not isinstance(r, Raised)]
    spellings = _spellings_of(plain(values), "function")
    if type(convention.signature.result) is str:
        spellings.append("repr")
    ways = [Options(gives=n) for n in dict.fromkeys(spellings) if n not in ("value", "bigint")]
    if kind == "program" and types == {int} and len(set(results) - {0, 1}) > 1:
        ways.append(Options(output="status"))
    return [Options(), *ways]
