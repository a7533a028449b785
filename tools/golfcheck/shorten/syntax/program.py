"""A syntax tree with what rewrites ask about it, and the source that an edit makes of it."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from keyword import iskeyword
from string import ascii_letters
from typing import Any

from golfcheck.shorten.syntax.layout import render
from golfcheck.shorten.syntax.python_2 import from_python_2, to_python_2
from golfcheck.shorten.syntax.trees import FUNCTIONS, changed, is_read, name_of, parse

Edit = dict[Any, Any]  # for a node, another node, or a list of them where it is in a list

_MARKS = (ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop)  # shared by nodes
# The builtins, attributes and modules by which a program can look at its own names.
_MIRRORS = """
    eval exec locals globals vars dir __doc__ __annotations__ .__name__ .__doc__ .__code__
    .__annotations__ .__defaults__ .__qualname__ .__globals__ .__dict__ ._getframe .modules
    inspect doctest traceback get_type_hints __main__
"""


def short_names() -> Iterator[str]:
    for length in (1, 2, 3):
        for word in map("".join, product(ascii_letters, repeat=length)):
            if not iskeyword(word) and word not in ("id", "re", "os"):
                yield word


def replacing(old: Sequence[ast.AST], *new: ast.AST) -> Edit:
    """The edit that puts some nodes in place of a run of others."""
    return {node: [] for node in old} | {old[0]: list(new)}


def read_program(source: bytes, entry: str | None, is_python_2: bool = False) -> "Program | None":
    """None for the rare source that this Python cannot read and write, as if it is too deep."""
    try:
        if is_python_2:
            source = from_python_2(source).encode()
        tree = parse(source)
        render(tree.body)
    except (SyntaxError, RecursionError, ValueError):
        return None
    return Program(tree, entry, is_python_2)


class Program:
    """`entry` is the name that the answer's function must keep."""

    def __init__(
        self, tree: ast.Module, entry: str | None = None, is_python_2: bool = False
    ) -> None:
        self.tree = tree
        self.entry = entry
        self.is_python_2 = is_python_2
        self.parent: dict[ast.AST, Any] = {}
        self.mentions: dict[str, list[ast.AST]] = {}  # each in the order of the tree
        self.place: dict[ast.AST, tuple[list[ast.stmt], int]] = {}  # of a statement, in its block
        self._by_type: dict[type, list[Any]] = defaultdict(list)
        pending: list[ast.AST] = [tree]
        while pending:
            node = pending.pop()
            self._by_type[type(node)].append(node)
            if name := name_of(node):
                self.mentions.setdefault(name, []).append(node)
            children = [n for n in ast.iter_child_nodes(node) if not isinstance(n, _MARKS)]
            self.parent.update(dict.fromkeys(children, node))
            pending += reversed(children)
            for field in ("body", "orelse", "finalbody"):
                block = getattr(node, field, None)
                if isinstance(block, list):
                    self.place.update((item, (block, at)) for at, item in enumerate(block))

    def of(self, *kinds: type[ast.AST]) -> list[Any]:
        """The nodes of exactly these types."""
        return [node for kind in kinds for node in self._by_type.get(kind, ())]

    def ancestors(self, node: ast.AST) -> Iterator[Any]:
        while node in self.parent:
            node = self.parent[node]
            yield node

    def after(self, statement: ast.AST) -> list[ast.stmt]:
        """The rest of the statement's block."""
        block, at = self.place[statement]
        return block[at + 1 :]

    def scope(self, node: ast.AST) -> ast.AST:
        """The function, class or module that the node is in."""
        kinds = (*FUNCTIONS, ast.ClassDef)
        return next((n for n in self.ancestors(node) if isinstance(n, kinds)), self.tree)

    def loop_of(self, clause: ast.For | ast.comprehension) -> Any:
        """The statement or the comprehension that a `for` belongs to."""
        if isinstance(clause, ast.For):
            return clause
        return self.parent[clause]

    def uses(self, name: str, root: ast.AST) -> list[ast.AST]:
        """The mentions of a name under `root`, but for those of an inner function's parameter."""
        found = []
        for node in self.mentions.get(name, ()):
            below = node
            for above in self.ancestors(node):
                if above is root:
                    found.append(node)
                    break
                is_default = isinstance(below, ast.arguments) and not isinstance(node, ast.arg)
                if name in self._parameters.get(above, ()) and not is_default:
                    break
                below = above
        return found

    @cached_property
    def _parameters(self) -> dict[ast.AST, set[str]]:
        found = defaultdict(set)
        for arg in self.of(ast.arg):
            found[self.parent[self.parent[arg]]].add(arg.arg)
        return found

    @cached_property
    def bound(self) -> set[str]:
        """The names that the program gives a value, anywhere."""
        return {name for name, nodes in self.mentions.items() if not all(map(is_read, nodes))}

    @cached_property
    def sees_itself(self) -> bool:
        """Whether its results may depend on its own names or docstrings."""
        words = self.mentions.keys() - self.bound
        words |= {"." + node.attr for node in self.of(ast.Attribute)}
        words |= {node.module for node in self.of(ast.ImportFrom)}
        words |= {node.name for node in self.of(ast.alias)}
        return not words.isdisjoint(_MIRRORS.split())

    @cached_property
    def function(self) -> str | None:
        """The name of the function that would be the answer."""
        if self.entry:
            return self.entry
        named = None
        for statement in self.tree.body:
            match statement:
                case ast.FunctionDef(name) | ast.Assign([ast.Name(name)], ast.Lambda()):
                    named = name
                case ast.Expr(ast.Lambda()):
                    return None
        return named

    def fresh(self, *taken: str) -> str:
        """A short name that the program does not use."""
        used = {*self.mentions, *taken, self.entry}
        return next(name for name in short_names() if name not in used)

    def written(self, block: Iterable[ast.stmt]) -> bytes:
        """The shortest source, for this program's Python. Raises ValueError if there is none."""
        text = render(block)
        if self.is_python_2:
            return to_python_2(text)
        return text.encode()

    def edited(self, edit: Edit) -> bytes:
        """The source after an edit. A replacement is itself edited, where it has old parts."""
        touched = {above for node in edit for above in self.ancestors(node)}

        def rebuild(node: Any) -> Any:
            new = edit.get(node, node)
            if node not in touched:
                return new
            if isinstance(new, list):
                return [in_place_of(item, node) for item in new]
            return inside(new, node)

        def in_place_of(item: ast.AST, node: ast.AST) -> Any:
            if item is node:
                return inside(node, node)
            return rebuild(item)

        def inside(new: ast.AST, node: ast.AST) -> ast.AST:
            def part(value: Any) -> Any:
                if isinstance(value, list):
                    return flattened(map(part, value))
                if isinstance(value, ast.AST) and value is not node:
                    return rebuild(value)
                return value

            return changed(new, **{key: part(value) for key, value in ast.iter_fields(new)})

        return self.written(rebuild(self.tree).body)


def flattened(items: Iterable[Any]) -> list[Any]:
    """The items, with each list among them giving way to its own."""
    flat = []
    for item in items:
        if isinstance(item, list):
            flat += item
        else:
            flat.append(item)
    return flat
