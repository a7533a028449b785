"""A pattern as a deterministic automaton, in which each text that matches has just one path.

That is what lets texts be counted, and listed once each. Libraries that generate from a pattern
follow its syntax, and so give `a?a?` the text "a" twice. Python's own parser reads the pattern.
"""

import re
import string
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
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
_MOST_STATES, _MOST_NODES, _MOST_LETTERS = 3000, 30_000, 70_000
_TOO_LARGE = "it is too intricate; use + or * for a large repeat, and bound the length with length:"


class Automaton:
    """State 0 is the start. Making one raises ValueError for a pattern that cannot be generated."""

    def __init__(self, pattern: str) -> None:
        tree = _parsed(pattern)
        self.shortest, longest = tree.getwidth()
        self.longest: int | None = longest if longest < _parser.MAXREPEAT - 1 else None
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
            for chars, target in (step for node in sorted(nodes) for step in paths.steps[node]):
                for group in groups_in[chars]:
                    targets.setdefault(group, []).append(target)
            self.edges.append({})
            for group, ends in targets.items():
                if (state := paths.closure(ends)) not in numbers:
                    numbers[state] = len(states)
                    states.append(state)
                self.edges[-1][group] = numbers[state]
            if len(states) > _MOST_STATES:
                raise ValueError(_TOO_LARGE)
        return states

    def group_of(self, char: str) -> str:
        """The characters that the pattern does not tell from this one."""
        return self._group_of.get(char, "")

    def matches(self, text: str) -> bool:
        state, edges, group_of = 0, self.edges, self._group_of
        try:
            for char in text:
                state = edges[state][group_of[char]]
        except KeyError:
            return False
        return state in self._finishers[0]

    def _finishing_in(self, length: int) -> frozenset[int]:
        while (known := len(self._finishers)) <= length:
            if (last := self._finishers[known - 1]) not in self._before:
                self._before[last] = frozenset().union(*(self._sources[state] for state in last))
            self._finishers[known : known + 1] = [self._before[last]]  # threads may race to do this
        return self._finishers[length]

    def has_length(self, length: int) -> bool:
        return 0 in self._finishing_in(length)

    def ways(self, state: int, left: int) -> dict[str, int]:
        """The edges from a state that lead to a match in just `left` characters."""
        if (key := (state, after := self._finishing_in(left - 1))) not in self._ways:
            self._ways[key] = {g: to for g, to in self.edges[state].items() if to in after}
        return self._ways[key]

    def counts(self) -> Iterator[int]:
        """How many texts match, of each length from 0."""
        texts = {0: 1}  # by the state that they lead to
        for _ in count() if self.longest is None else range(self.longest + 1):
            yield sum(number for state, number in texts.items() if state in self._finishers[0])
            longer: dict[int, int] = {}
            for state, number in texts.items():
                for group, target in self.edges[state].items():
                    longer[target] = longer.get(target, 0) + number * len(group)
            texts = longer


automaton_of = lru_cache(64)(Automaton)


class _Paths:
    """A pattern as nodes, with steps that take a character and jumps that take none."""

    def __init__(self) -> None:
        self.steps: list[list[tuple[str, int]]] = []
        self.jumps: list[list[int]] = []
        self.classes: dict[str, None] = {}

    def new_node(self, *sources: int) -> int:
        if (node := len(self.steps)) > _MOST_NODES:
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
                    self.classes[chars := _characters(code, argument)] = None
                    self.steps[node].append((chars, node := self.new_node()))
                case "SUBPATTERN", (_, 0, 0, inner):
                    node = self.add(inner, node)
                case "BRANCH", (_, branches):
                    node = self.new_node(*(self.add(b, self.new_node(node)) for b in branches))
                case (("MAX_REPEAT" | "MIN_REPEAT"), (fewest, most, inner)):
                    node = self._add_repeat(inner, fewest, most, node)
                case name, _:
                    raise ValueError(f"it has {_UNSUPPORTED.get(name, 'a flag')}")
        return node

    def _add_repeat(self, inner: Any, fewest: int, most: int, node: int) -> int:
        for _ in range(fewest):
            node = self.add(inner, self.new_node(node))
        if most == _parser.MAXREPEAT:
            loop = self.new_node(node)
            self.jumps[self.add(inner, self.new_node(loop))].append(loop)
            return self.new_node(loop)
        stops = [node]
        for _ in range(most - fewest):
            stops.append(self.add(inner, self.new_node(stops[-1])))
        return self.new_node(*stops)

    def closure(self, nodes: Iterable[int]) -> frozenset[int]:
        """The nodes, and all that jumps lead to."""
        found = set(waiting := list(nodes))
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
    for place, anchor in ((0, "AT_BEGINNING"), (-1, "AT_END")):
        if parts and parts[place][0].name == "AT" and parts[place][1].name.startswith(anchor):
            del parts[place]
    if len(parts) == 1 and (code := parts[0][0]).name == "BRANCH":
        return [(code, (None, list(map(_without_anchors, parts[0][1][1]))))]
    return parts


def _characters(code: Any, argument: Any) -> str:
    def all_but(chars: str) -> str:
        if not (rest := "".join(char for char in _PRINTABLE if char not in chars)):
            raise ValueError("a class in it has no printable ASCII character")
        return rest

    match code.name:
        case "LITERAL":
            return chr(argument)
        case "NOT_LITERAL":
            return all_but(chr(argument))
        case "RANGE":
            return "".join(map(chr, range(argument[0], argument[1] + 1)))
        case "CATEGORY":
            chars = _CATEGORIES[argument.name.rpartition("_")[2]]
            return all_but(chars) if "NOT" in argument.name else chars
        case "IN" if argument[0][0].name == "NEGATE":
            return all_but(_characters(code, argument[1:]))
        case "IN":
            return "".join(_characters(*part) for part in argument)
    return _PRINTABLE


def _groups(alphabet: str, classes: Iterable[str]) -> dict[str, str]:
    """For each character, all that are in just the same classes."""
    sets, members = list(map(frozenset, classes)), dict[tuple[bool, ...], list[str]]()
    for char in alphabet:
        members.setdefault(tuple(char in chars for chars in sets), []).append(char)
    return {char: group for group in map("".join, members.values()) for char in group}
