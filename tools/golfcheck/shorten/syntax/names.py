"""Which variables may be given other names, and which names an import brings."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from golfcheck.shorten.syntax.program import Edit, Program
from golfcheck.shorten.syntax.trees import COMPREHENSIONS, FUNCTIONS, changed, is_read, renamed

# Importing these does nothing but define names, so they can be asked what their `*` brings.
_QUIET = """
    bisect cmath collections collections.abc copy dataclasses datetime decimal enum fractions
    functools heapq itertools json math operator os random re statistics string sys textwrap typing
"""
QUIET_MODULES = set(_QUIET.split())


@cache
def brought_by(module: str) -> frozenset[str]:
    space = import_module(module)
    public = [name for name in vars(space) if not name.startswith("_")]
    return frozenset(getattr(space, "__all__", public))


def star_names(program: Program) -> set[str] | None:
    """The names that its `import*` statements bring, or None if they cannot be known."""
    stars = [node for node in program.of(ast.ImportFrom) if node.names[0].name == "*"]
    if not all(node.module in QUIET_MODULES and not node.level for node in stars):
        return None
    return {name for node in stars for name in brought_by(node.module)}


@dataclass(frozen=True)
class Variable:
    """A name throughout the file, or within one outermost function, which is then its `home`."""

    name: str
    home: ast.AST | None
    mentions: tuple[Any, ...]

    def meets(self, other: "Variable") -> bool:
        """Whether the two need different names."""
        return None in (self.home, other.home) or self.home is other.home


def variables(program: Program) -> list[Variable]:
    """Those that can be renamed, the most used first."""
    declared = {name for node in program.of(ast.Global) for name in node.names}
    keywords = {keyword.arg for keyword in program.of(ast.keyword)}
    fixed = {program.entry, *keywords}
    if None in keywords:  # `**` may name any parameter
        fixed |= {arg.arg for arg in program.of(ast.arg)}
    found = []
    for name, mentions in program.mentions.items():
        if name in fixed or name.startswith("__"):
            continue
        homes: dict[Any, list[ast.AST]] = defaultdict(list)
        for node in mentions:
            functions = [None, *(n for n in program.ancestors(node) if isinstance(n, FUNCTIONS))]
            homes[functions[-1]].append(node)
        if None in homes or name in declared:
            homes = {None: mentions}
        for home, nodes in homes.items():
            if _is_own(name, nodes, home or program.tree, program):
                found.append(Variable(name, home, tuple(nodes)))
    return sorted(found, key=lambda variable: -len(variable.mentions))


def _is_own(name: str, nodes: list[ast.AST], home: Any, program: Program) -> bool:
    """Whether every mention means something that the program made, and that is no attribute."""
    bindings = [node for node in nodes if not is_read(node)]
    for node in bindings:
        if isinstance(node, ast.alias) or isinstance(program.scope(node), ast.ClassDef):
            return False
        if isinstance(node, ast.ClassDef) and (node.bases or node.decorator_list):
            return False  # the name of an exception or a dataclass shows in results
    imported = star_names(program)
    may_be_imported = imported is None or name in imported
    if not (hasattr(builtins, name) or may_be_imported):
        return bool(bindings)
    # A name from elsewhere is ours only if it is bound for all of its home, before any use.
    first = nodes[0]
    is_private = any(isinstance(above, COMPREHENSIONS) for above in program.ancestors(first))
    if is_read(first) or is_private or program.scope(first) is not home:
        return False
    around_reads = {above for n in nodes if is_read(n) for above in program.ancestors(n)}
    if isinstance(home, FUNCTIONS):  # defaults are worked out outside their function
        return home.args not in around_reads
    statement = first
    if first not in program.place:
        statement = program.parent[first]
    is_sure = statement in program.tree.body and not isinstance(statement, ast.For)
    return is_sure and not may_be_imported and program.parent[first] not in around_reads


def reserved(program: Program, movable: list[Variable]) -> set[str]:
    """The names that stay in use when these variables give up theirs."""
    leaving = {node for variable in movable for node in variable.mentions}
    staying = {name for name, nodes in program.mentions.items() if not leaving.issuperset(nodes)}
    return staying | {program.entry or ""}


def renaming(program: Program, names: Mapping[Variable, str]) -> Edit:
    edit = {node: renamed(node, new) for old, new in names.items() for node in old.mentions}
    for node in program.of(ast.Global, ast.Nonlocal):
        homes = {None, *program.ancestors(node)}
        visible = {old.name: new for old, new in names.items() if old.home in homes}
        edit[node] = changed(node, names=[visible.get(name, name) for name in node.names])
    return edit
