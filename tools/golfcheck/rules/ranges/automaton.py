"""A pattern as a deterministic automaton, in which each text that matches has just one path.

That is what lets texts be counted, and listed once each. Libraries that generate from a pattern
follow its syntax, and so give `a?a?` the text "a" twice. Python's own parser reads the pattern.
"""

import re
import string
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from re import _parser  # type: ignore[attr-defined]
from typing import Any

_PRINTABLE = string.ascii_lowercase + string.ascii_uppercase + string.digits
_PRINTABLE += " " + string.punctuation  # what `.` and negated classes stand for
_CATEGORIES = {
    "DIGIT": string.digits,
    "WORD": string.ascii_letters + string.digits + "_",
    "SPACE": " \t\n",
}
_UNSUPPORTED = {
    "GROUPREF": "a backreference",
    "GROUPREF_EXISTS": "a conditional group",
    "ASSERT": "a lookahead or lookbehind",
    "ASSERT_NOT": "a lookahead or lookbehind",
    "FAILURE": "a lookahead or lookbehind",
    "AT": r"\b, or ^ or $ in its middle",
    "ATOMIC_GROUP": "an atomic group",
    "POSSESSIVE_REPEAT": "a possessive repeat",
}
# Past these, building the automaton takes seconds. States can grow exponentially with a pattern.
_MOST_STATES = 3000
_MOST_NODES = 30_000
_MOST_LETTERS = 70_000
_TOO_LARGE = "it is too intricate; use + or * for a large repeat, and bound the length with length:"


class Automaton:
    """State 0 is the start. Making one raises ValueError for a pattern that cannot be generated."""

    def __init__(self, pattern: str) -> None:
        tree = _parsed(pattern)
        _, longest = tree.getwidth()
        self.longest: int | None = None
        if longest < _parser.MAXREPEAT - 1:
            self.longest = longest
        paths = _Paths()
        end = paths.add(_without_anchors(tree), paths.new_node())
        self.alphabet = "".join(dict.fromkeys("".join(paths.classes)))
        if len(self.alphabet) > _MOST_LETTERS:
            raise ValueError(f"it has over {_MOST_LETTERS:,} different characters")
        self._group_of = _groups(self.alphabet, paths.classes)
        self.edges: list[dict[str, int]] = []  # for each state, by a group of characters
        states = self._follow(paths)
        # For each length so far, the states from which just so many characters end a match.
        self._finishers = [frozenset(n for n, nodes in enumerate(states) if end in nodes)]
        self._sources: list[set[int]] = [set() for _ in states]
        for state, edges in enumerate(self.edges):
            for target in edges.values():
                self._sources[target].add(state)
        self._before: dict[frozenset[int], frozenset[int]] = {}
        self._ways: dict[tuple[int, frozenset[int]], dict[str, int]] = {}

    def _follow(self, paths: "_Paths") -> list[frozenset[int]]:
        """The subset construction: a state is all the nodes that some text leads to."""
        groups = list(dict.fromkeys(self._group_of.values()))
        groups_in = {chars: [g for g in groups if g[0] in chars] for chars in paths.classes}
        states = [paths.closure([0])]
        numbers = {states[0]: 0}
        for nodes in states:  # which grows
            targets: dict[str, list[int]] = {}
            for node in sorted(nodes):
                for chars, target in paths.steps[node]:
                    for group in groups_in[chars]:
                        targets.setdefault(group, []).append(target)
            edges = {}
            for group, ends in targets.items():
                state = paths.closure(ends)
                if state not in numbers:
                    numbers[state] = len(states)
                    states.append(state)
                edges[group] = numbers[state]
            self.edges.append(edges)
            if len(states) > _MOST_STATES:
                raise ValueError(_TOO_LARGE)
        return states

    def group_of(self, char: str) -> str:
        """The characters that the pattern does not tell from this one."""
        return self._group_of.get(char, "")

    def matches(self, text: str) -> bool:
        state = 0
        try:
            for char in text:
                state = self.edges[state][self._group_of[char]]
        except KeyError:
            return False
        return state in self._finishers[0]

    def _finishing_in(self, length: int) -> frozenset[int]:
        while len(self._finishers) <= length:
            # Threads may race to do this, so the length is read once, and its place is assigned.
            known = len(self._finishers)
            last = self._finishers[known - 1]
            if last not in self._before:
                self._before[last] = frozenset().union(*(self._sources[state] for state in last))
            self._finishers[known : known + 1] = [self._before[last]]
        return self._finishers[length]

    def has_length(self, length: int) -> bool:
        return 0 in self._finishing_in(length)

    def ways(self, state: int, left: int) -> dict[str, int]:
        """The edges from a state that lead to a match in just `left` characters."""
        after = self._finishing_in(left - 1)
        if (state, after) not in self._ways:
            edges = self.edges[state].items()
            self._ways[state, after] = {group: to for group, to in edges if to in after}
        return self._ways[state, after]

    def counts(self) -> Iterator[int]:
        """How many texts match, of each length from 0 and without end."""
        texts = {0: 1}  # by the state that they lead to
        while True:
            yield sum(number for state, number in texts.items() if state in self._finishers[0])
            longer: dict[int, int] = {}
            for state, number in texts.items():
                for group, target in self.edges[state].items():
                    longer[target] = longer.get(target, 0) + number * len(group)
            texts = longer


# A range whose length names a parameter is read again for each value of that.
automaton_of = lru_cache(64)(Automaton)


class _Paths:
    """A pattern as nodes, with steps that take a character and jumps that take none."""

    def __init__(self) -> None:
        self.steps: list[list[tuple[str, int]]] = []
        self.jumps: list[list[int]] = []
        self.classes: dict[str, None] = {}

    def new_node(self, *sources: int) -> int:
        node = len(self.steps)
        if node > _MOST_NODES:
            raise ValueError(_TOO_LARGE)
        self.steps.append([])
        self.jumps.append([])
        for source in sources:
            self.jumps[source].append(node)
        return node

    def add(self, parts: Iterable[tuple[Any, Any]], node: int) -> int:
        """Add the parts of a pattern after a node. Returns the node at their end."""
        for code, argument in parts:
            match code.name, argument:
                case (("LITERAL" | "NOT_LITERAL" | "ANY" | "IN"), _):
                    node = self._add_step(_characters(code, argument), node)
                case "SUBPATTERN", (_, 0, 0, inner):
                    node = self.add(inner, node)
                case "BRANCH", (_, branches):
                    ends = [self.add(branch, self.new_node(node)) for branch in branches]
                    node = self.new_node(*ends)
                case (("MAX_REPEAT" | "MIN_REPEAT"), (fewest, most, inner)):
                    node = self._add_repeat(inner, fewest, most, node)
                case name, _:
                    raise ValueError(f"it has {_UNSUPPORTED.get(name, 'a flag')}")
        return node

    def _add_step(self, chars: str, node: int) -> int:
        self.classes[chars] = None
        target = self.new_node()
        self.steps[node].append((chars, target))
        return target

    def _add_repeat(self, inner: Any, fewest: int, most: int, node: int) -> int:
        for _ in range(fewest):
            node = self.add(inner, self.new_node(node))
        if most == _parser.MAXREPEAT:
            loop = self.new_node(node)
            end = self.add(inner, self.new_node(loop))
            self.jumps[end].append(loop)
            return self.new_node(loop)
        stops = [node]
        for _ in range(most - fewest):
            stops.append(self.add(inner, self.new_node(stops[-1])))
        return self.new_node(*stops)

    def closure(self, nodes: Iterable[int]) -> frozenset[int]:
        """The nodes, and all that jumps lead to."""
        waiting = list(nodes)
        found = set(waiting)
        while waiting:
            new = [node for node in self.jumps[waiting.pop()] if node not in found]
            found.update(new)
            waiting += new
        return frozenset(found)


def _parsed(pattern: str) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):  # of syntax that may change, such as `[[`
            tree = _parser.parse(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"it is not a regular expression: {error}") from None
    if tree.state.flags & ~(re.UNICODE | re.ASCII | re.VERBOSE):
        raise ValueError("it has a flag")
    return tree


def _without_anchors(tree: Any) -> list[tuple[Any, Any]]:
    """The whole text must match anyway."""
    parts = list(tree)
    if parts and _is_anchor(parts[0], "AT_BEGINNING"):
        del parts[0]
    if parts and _is_anchor(parts[-1], "AT_END"):
        del parts[-1]
    match parts:
        case [(code, (_, branches))] if code.name == "BRANCH":
            return [(code, (None, list(map(_without_anchors, branches))))]
    return parts


def _is_anchor(part: tuple[Any, Any], name: str) -> bool:
    code, argument = part
    return bool(code.name == "AT" and argument.name.startswith(name))


def _characters(code: Any, argument: Any) -> str:
    """Those that one part of a pattern matches."""
    match code.name:
        case "LITERAL":
            return chr(argument)
        case "NOT_LITERAL":
            return _all_but(chr(argument))
        case "RANGE":
            first, last = argument
            return "".join(map(chr, range(first, last + 1)))
        case "CATEGORY":
            chars = _CATEGORIES[argument.name.rpartition("_")[2]]
            if "NOT" in argument.name:
                return _all_but(chars)
            return chars
        case "IN" if argument[0][0].name == "NEGATE":
            return _all_but(_characters(code, argument[1:]))
        case "IN":
            return "".join(_characters(*part) for part in argument)
    return _PRINTABLE


def _all_but(chars: str) -> str:
    rest = "".join(char for char in _PRINTABLE if char not in chars)
    if not rest:
        raise ValueError("a class in it has no printable ASCII character")
    return rest


def _groups(alphabet: str, classes: Iterable[str]) -> dict[str, str]:
    """For each character, all that are in just the same classes."""
    sets = list(map(frozenset, classes))
    members: dict[tuple[bool, ...], list[str]] = {}
    for char in alphabet:
        membership = tuple(char in chars for chars in sets)
        members.setdefault(membership, []).append(char)
    groups = ["".join(chars) for chars in members.values()]
    return {char: group for group in groups for char in group}
