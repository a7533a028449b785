"""What a readable program has and a golfed one needs not: prose, long names, unused code."""

import ast
from collections.abc import Iterator, Sequence

from golfcheck.shorten.syntax.names import (
    QUIET_MODULES,
    Variable,
    brought_by,
    renaming,
    reserved,
    star_names,
    variables,
)
from golfcheck.shorten.syntax.program import Edit, Program, short_names
from golfcheck.shorten.syntax.trees import changed, is_read, name_of


def docstrings(program: Program) -> Iterator[Edit]:
    yield {node: [] for node in program.of(ast.Expr) if isinstance(node.value, ast.Constant)}


def annotations(program: Program) -> Iterator[Edit]:
    """Those that something reads stay: a dataclass its fields', and a decorator its function's."""
    edit: Edit = {}
    for function in program.of(ast.FunctionDef):
        if any(map(_may_read_annotations, function.decorator_list)):
            continue
        for arg in ast.iter_child_nodes(function.args):
            if type(arg) is ast.arg and _is_idle(arg.annotation):
                edit[arg] = changed(arg, annotation=None)
        if _is_idle(function.returns):
            edit[function] = changed(function, returns=None)
    for node in program.of(ast.AnnAssign):
        is_a_field = isinstance(program.scope(node), ast.ClassDef)
        if node.value and _is_idle(node.annotation) and not is_a_field:
            edit[node] = ast.Assign([node.target], node.value)
    yield edit


def _may_read_annotations(decorator: ast.expr) -> bool:
    harmless = {"cache", "lru_cache", "property", "staticmethod", "classmethod"}
    return harmless.isdisjoint(name_of(n) or getattr(n, "attr", "") for n in ast.walk(decorator))


def _is_idle(node: ast.AST | None) -> bool:
    """Whether there is a node, and working it out does nothing else."""
    active = (ast.Call, ast.NamedExpr, ast.Await, ast.Yield, ast.YieldFrom)
    return node is not None and not any(isinstance(part, active) for part in ast.walk(node))


def short_variables(program: Program) -> Iterator[Edit]:
    """Each gets a letter to itself while there are letters, which lets code move between scopes."""
    movable = [variable for variable in variables(program) if len(variable.name) > 1]
    kept = reserved(program, movable)
    if "*" in program.mentions:
        kept |= program.mentions.keys() | (star_names(program) or {"e"})
    names: dict[Variable, str] = {}
    for variable in movable:
        used = {*kept, *names.values()}
        barred = kept | {name for other, name in names.items() if other.meets(variable)}
        initial = variable.name.strip("_")[:1]
        liked = [n for n in (initial.lower(), initial.upper()) if n.isascii() and n.isalpha()]
        choices = [name for name in liked if name not in used]
        choices.append(next(name for name in short_names() if name not in used))
        choices.append(next(name for name in short_names() if name not in barred))
        names[variable] = min(choices, key=len)
    yield renaming(program, names)


def dead_code(program: Program) -> Iterator[Edit]:
    for statement in program.place:
        names = list(map(name_of, _idly_defined(statement)))
        are_unused = all(len(program.mentions[name]) == 1 for name in names)
        is_attribute = isinstance(program.scope(statement), ast.ClassDef)
        if names and are_unused and not is_attribute and program.function not in names:
            yield {statement: []}


def _idly_defined(statement: ast.AST) -> Sequence[ast.AST]:
    """What a statement names, if it does nothing else."""
    match statement:
        case ast.FunctionDef(decorator_list=[]) if _is_idle(statement.args):
            return [statement]
        case ast.Assign([ast.Name() as target], (ast.Constant() as head) | ast.Lambda(head)):
            return [target] * _is_idle(head)
        case ast.Import(aliases) if {alias.name for alias in aliases} <= QUIET_MODULES:
            return aliases
        case ast.ImportFrom(str(module), aliases, 0) if module in QUIET_MODULES:
            if {alias.name for alias in aliases} <= brought_by(module):  # or it is there to raise
                return aliases
    return []


def star_imports(program: Program) -> Iterator[Edit]:
    star = [ast.alias("*")]
    for statement in program.tree.body:
        match statement:
            case ast.ImportFrom():
                yield {statement: changed(statement, names=star)}
            case ast.Import([alias]):
                edit: Edit = {statement: ast.ImportFrom(alias.name, star, 0)}
                for node in program.of(ast.Attribute):
                    if name_of(node.value) == name_of(alias):
                        edit[node] = ast.Name(node.attr)
                yield edit


def plain_imports(program: Program) -> Iterator[Edit]:
    """`import re` and one `re.sub` are shorter than `from re import*` and `sub`."""
    for node in program.of(ast.ImportFrom):
        if node.module in QUIET_MODULES:
            edit: Edit = {node: ast.Import([ast.alias(node.module)])}
            for name in brought_by(node.module) & program.mentions.keys():
                uses = filter(is_read, program.mentions[name])
                edit |= dict.fromkeys(uses, ast.Attribute(ast.Name(node.module), name))
            yield edit
