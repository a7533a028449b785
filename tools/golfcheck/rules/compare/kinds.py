"""Every comparison, and reading one from a case file."""

from collections.abc import Mapping

from golfcheck.core.cases import Hooks
from golfcheck.core.errors import unknown
from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.nodes import Node
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.compare.custom import Custom
from golfcheck.rules.compare.exact import Equal, Grid, Strict
from golfcheck.rules.compare.kattis import Kattis
from golfcheck.rules.compare.loose import IgnoreCase, Lines, Tokens, Unordered
from golfcheck.rules.compare.quine import Quine
from golfcheck.rules.compare.text import Text
from golfcheck.rules.compare.tolerance import Relative, Tolerance, Within
from golfcheck.rules.compare.truth import Swapped, Truthy, TwoValues, YesNo

KINDS: Mapping[str, type[Comparison]] = {
    kind.name: kind
    for kind in (
        Equal,
        Strict,
        Truthy,
        TwoValues,
        YesNo,
        Tokens,
        IgnoreCase,
        Unordered,
        Tolerance,
        Grid,
        Custom,
        Lines,
        Within,
        Quine,
        Kattis,
        Text,
        Relative,
        Swapped,
    )
}


def read_comparison(node: Node, hooks: Hooks) -> Comparison:
    """The comparison that a name, or a mapping such as `{float: 1e-6}`, asks for."""
    if isinstance(node.content, dict) and len(node.content) == 1:
        with_argument = [name for name, kind in KINDS.items() if kind.argument]
        [(name, argument)] = node.fields('"compare"', with_argument).items()
        return KINDS[name].read(argument, hooks)
    if not isinstance(node.content, str):
        raise node.error('"compare" must be one name, or one such as {float: 1e-6}')
    name = node.text('"compare"')
    if name not in KINDS:
        raise node.error(unknown("comparison", name, KINDS))
    if schema := KINDS[name].argument:
        example = flow({name: schema["examples"][0]})
        raise node.error(f"{name} needs its {schema['title']}, as in compare: {example}")
    return KINDS[name].read(node, hooks)
