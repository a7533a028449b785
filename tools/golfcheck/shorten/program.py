"""A syntax tree with what rewrites ask about it. Trees are never changed: an edit makes a new one,
which shares the branches that it left alone."""

import ast
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from keyword import iskeyword
from string import ascii_letters
from typing import Any, TypeVar

from golfcheck.core.errors import GolfcheckError

Node = TypeVar("Node", bound=ast.AST)
Edit = Mapping[Any, Any]  # for a node, another node, or a list of them where it is in a list

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NAME_FIELDS: dict[type[ast.AST], str] = {
    ast.Name: "id",
    ast.arg: "arg",
    ast.MatchMapping: "rest",
    **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef), "name"),
    **dict.fromkeys((ast.ExceptHandler, ast.MatchAs, ast.MatchStar), "name"),
}
_MARKS = (ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop)  # shared by nodes
_MIRRORS = {"eval", "exec", "locals", "globals", "vars", "dir", "__doc__", "__annotations__"}


def parse(source: str | bytes, mode: str = "exec") -> Any:
    """The tree, without the warnings that golf draws. Raises only SyntaxError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, mode=mode)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error) or "it is nested too deeply") from None


def parse_file(source: bytes, file: str) -> ast.Module:
    """The tree of a user's file."""
    try:
        return parse(source)  # type: ignore[no-any-return]
    except SyntaxError as error:
        raise GolfcheckError(
            f"this Python cannot read it: {error.msg}", file, error.lineno
        ) from None


def is_same(one: bytes, other: bytes) -> bool:
    """Whether two sources are one program. Even a blank line can displace a coding comment."""
    try:
        return one == other or ast.dump(parse(one)) == ast.dump(parse(other))
    except SyntaxError:
        return False


def changed(node: Node, **fields: Any) -> Node:
    """A copy of the node with other values in some fields."""
    copy = type(node).__new__(type(node))
    vars(copy).update(vars(node), **fields)
    return copy


def name_of(node: ast.AST) -> str | None:
    """The variable that the node reads or binds, if any."""
    if isinstance(node, ast.alias):
        return (node.asname or node.name).partition(".")[0]
    field = _NAME_FIELDS.get(type(node))
    return field and getattr(node, field)


def renamed(node: Node, name: str) -> Node:
    return changed(node, **{_NAME_FIELDS.get(type(node), "asname"): name})


def is_read(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and not isinstance(
        getattr(node, "ctx", 0), ast.Store | ast.Del
    )


def within(*roots: ast.AST) -> Iterator[ast.AST]:
    for root in roots:
        yield from ast.walk(root)


def in_order(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes as Python comes to their ends, less the bodies of lambdas, which it passes by."""
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Lambda():
            children = [node.args]
        case ast.Assign() | ast.NamedExpr():
            children.sort(key=lambda child: child is not node.value)
        case ast.For() | ast.comprehension():
            children.sort(key=lambda child: child is not node.iter)
        case _ if isinstance(node, COMPREHENSIONS):
            children.sort(key=lambda child: not isinstance(child, ast.comprehension))
    for child in children:
        yield from in_order(child)
    yield node


def swapped(node: Any, swap: Callable[[ast.AST], ast.AST | None]) -> Any:
    """A copy of the node, or list of nodes, with what `swap` gives in place of its parts."""
    if isinstance(node, list):
        return [swapped(item, swap) for item in node]
    if not isinstance(node, ast.AST):
        return node
    return swap(node) or changed(node, **{k: swapped(v, swap) for k, v in ast.iter_fields(node)})


def reads(*roots: ast.AST) -> set[str]:
    return {node.id for node in within(*roots) if isinstance(node, ast.Name) and is_read(node)}


def writes(*roots: ast.AST) -> set[str]:
    return {name for node in within(*roots) if not is_read(node) and (name := name_of(node))}


def substituted(node: Any, values: Mapping[str, ast.expr]) -> Any:
    """The node, or list of nodes, with expressions in place of the names that it reads."""
    return swapped(node, lambda part: values.get(name_of(part) or "") if is_read(part) else None)


def short_names() -> Iterator[str]:
    for length in (1, 2, 3):
        words = map("".join, product(ascii_letters, repeat=length))
        yield from (
            word for word in words if not iskeyword(word) and word not in ("id", "re", "os")
        )


class Program:
    """`entry` is the name that the answer's function must keep."""

    def __init__(self, tree: ast.Module, entry: str | None = None) -> None:
        self.tree, self.entry = tree, entry
        self.parent: dict[ast.AST, ast.AST] = {}
        self.mentions: dict[str, list[ast.AST]] = {}  # each in the order of the tree
        self.place: dict[ast.AST, tuple[list[ast.stmt], int]] = {}  # of a statement, in its block
        self._by_type: dict[type, list[Any]] = defaultdict(list)
        pending: list[ast.AST] = [tree]
        while pending:
            node = pending.pop()
            self._by_type[type(node)].append(node)
            if name := name_of(node):
                self.mentions.setdefault(name, []).append(node)
            children = [
                child for child in ast.iter_child_nodes(node) if not isinstance(child, _MARKS)
            ]
            self.parent.update(dict.fromkeys(children, node))
            pending += reversed(children)
            for field in ("body", "orelse", "finalbody"):
                if isinstance(block := getattr(node, field, None), list):
                    self.place.update((item, (block, at)) for at, item in enumerate(block))

    def of(self, *kinds: type[ast.AST]) -> list[Any]:
        """The nodes of exactly these types."""
        return [node for kind in kinds for node in self._by_type.get(kind, ())]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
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
        attributes = {node.attr for node in self.of(ast.Attribute)}
        mirrors = {"__name__", "__doc__", "__code__", "__annotations__", "__defaults__"}
        mirrors |= {"__qualname__", "__globals__", "__dict__", "_getframe", "modules"}
        modules = {
            getattr(n, "module", None) or name_of(n) for n in self.of(ast.ImportFrom, ast.alias)
        }
        return bool(
            _MIRRORS & (self.mentions.keys() - self.bound)
            or attributes & mirrors
            or modules & {"inspect", "doctest", "traceback", "get_type_hints", "__main__"}
        )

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

    def fresh(self, taken: Iterable[str] = ()) -> str:
        """A short name that the program does not use."""
        used = {*self.mentions, *taken, self.entry}
        return next(name for name in short_names() if name not in used)

    def edited(self, edit: Edit) -> ast.Module:
        """The tree after an edit. A node's replacement is itself edited, where it has old parts."""
        touched = {above for node in edit for above in self.ancestors(node)}

        def rebuild(node: Any) -> Any:
            new = edit.get(node, node)
            if node not in touched:
                return new
            if isinstance(new, list):
                return [inside(node, node) if item is node else rebuild(item) for item in new]
            return inside(new, node)

        def inside(new: ast.AST, node: ast.AST) -> ast.AST:
            fields: dict[str, Any] = {}
            for key, value in ast.iter_fields(new):
                if isinstance(value, list):
                    made = [item if item is node else rebuild(item) for item in value]
                    fields[key] = [x for m in made for x in (m if isinstance(m, list) else [m])]
                elif isinstance(value, ast.AST) and value is not node:
                    fields[key] = rebuild(value)
            return changed(new, **fields)

        return rebuild(self.tree)  # type: ignore[no-any-return]


def replacing(old: Sequence[ast.AST], *new: ast.AST) -> dict[Any, Any]:
    """The edit that puts some nodes in place of a run of others."""
    return {node: [] for node in old} | {old[0]: list(new)}
