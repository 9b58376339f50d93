"""Which variables some statements read and write, and so whether they can move."""

import ast
from collections.abc import Iterable, Iterator, Sequence

from tlview._fix.edits.source import Source, UnfitError, first_line, last_line

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def walk(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    return (each for node in nodes for each in ast.walk(node))


def has(nodes: Iterable[ast.AST], *kinds: type[ast.AST]) -> bool:
    return any(isinstance(each, kinds) for each in walk(nodes))


def computes(nodes: Iterable[ast.AST]) -> bool:
    return has(nodes, ast.Call, ast.BinOp)


def parameters(function: ast.FunctionDef | ast.Lambda) -> list[str]:
    given = function.args
    every = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
    return [each.arg for each in every if each is not None]


def reads(nodes: Iterable[ast.AST]) -> list[str]:
    """In the order of the text, each once."""
    found = []
    for node in walk(nodes):
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            found.append(node.target)
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store):
            found.append(node)
    return _in_order(found)


def writes(nodes: Iterable[ast.AST]) -> list[str]:
    found: list[ast.Name] = []
    waiting = list(nodes)
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.append(node)
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            found.append(ast.copy_location(ast.Name(node.name), node))
        elif isinstance(node, ast.alias):
            name = (node.asname or node.name).partition(".")[0]
            found.append(ast.copy_location(ast.Name(name), node))
        elif not isinstance(node, (ast.Lambda, *_COMPREHENSIONS)):
            waiting += ast.iter_child_nodes(node)
    return _in_order(found)


def _in_order(names: list[ast.Name]) -> list[str]:
    names.sort(key=lambda each: (each.lineno, each.col_offset))
    return list(dict.fromkeys(each.id for each in names))


def changed_objects(nodes: Iterable[ast.AST]) -> set[str]:
    """What they store into or add to, as written: `self.count`, or `history` of its `append`."""
    changed = set()
    for node in walk(nodes):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            changed.add(ast.unparse(node))
        elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
            changed.add(ast.unparse(_without_subscripts(node)))
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and _changes(node):
            changed.add(ast.unparse(_without_subscripts(node.func.value)))
    return changed


def _changes(call: ast.Call) -> bool:
    return called_name(call) in ("append", "extend", "update") or is_in_place(call)


def _without_subscripts(node: ast.expr) -> ast.expr:
    return _without_subscripts(node.value) if isinstance(node, ast.Subscript) else node


def mentions(nodes: Iterable[ast.AST]) -> set[str]:
    """Every variable, and every attribute as written."""
    return {
        ast.unparse(each) for each in walk(nodes) if isinstance(each, (ast.Name, ast.Attribute))
    }


def called_name(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def calls(nodes: Iterable[ast.AST]) -> list[ast.Call]:
    return [each for each in walk(nodes) if isinstance(each, ast.Call)]


def called(nodes: Iterable[ast.AST]) -> set[str]:
    return set(map(called_name, calls(nodes)))


def products(nodes: Sequence[ast.AST]) -> set[str]:
    """All that they set or change."""
    return {*writes(nodes), *changed_objects(nodes)}


def is_pytorchs(call: ast.Call) -> bool:
    return ast.unparse(call.func).startswith(("torch.", "F."))


def is_in_place(call: ast.Call) -> bool:
    return called_name(call).endswith("_") and not called_name(call).endswith("__")


def declared(function: ast.FunctionDef) -> dict[str, str]:
    """The function's variables that are not its own, each with `global` or `nonlocal`."""
    return {
        name: type(node).__name__.lower()
        for node in ast.walk(function)
        if isinstance(node, (ast.Global, ast.Nonlocal))
        for name in node.names
    }


def declarations(function: ast.FunctionDef, statements: Sequence[ast.stmt]) -> list[str]:
    """What these statements of it need at the top of another function."""
    words = declared(function)
    return [f"{words[name]} {name}" for name in writes(statements) if name in words]


def earlier(source: Source, statement: ast.stmt) -> list[ast.stmt]:
    """The statements of its function that may have run before it."""
    return [each for block, at in _blocks_around(source, statement) for each in block[:at]]


def later(source: Source, statement: ast.stmt) -> list[ast.AST]:
    """What of its function may run after it, in a further turn of a loop too."""
    found: list[ast.AST] = []
    for block, at in _blocks_around(source, statement):
        found += block[at + 1 :]
        owner = source.parent(block[at])
        if isinstance(owner, (ast.For, ast.While)):
            found += [*block[:at], *owner.orelse]
        if isinstance(owner, ast.While):
            found.append(owner.test)
        if isinstance(owner, ast.Try):
            clauses: list[ast.AST] = [*owner.handlers, *owner.orelse, *owner.finalbody]
            found += [each for each in clauses if first_line(each) > last_line(statement)]
    return found


def _blocks_around(source: Source, statement: ast.stmt) -> Iterator[tuple[list[ast.stmt], int]]:
    for each in [statement, *source.around(statement, ast.stmt)]:
        if each is not statement and isinstance(each, ast.FunctionDef):
            return
        block = source.block_of(each)
        yield block, block.index(each)


def bound_before(source: Source, statement: ast.stmt) -> set[str]:
    function = source.function_of(statement)
    heads: list[ast.AST] = []
    for owner in source.around(statement, (ast.For, ast.With)):
        heads += [owner.target] if isinstance(owner, ast.For) else getattr(owner, "items", [])
    own = {*parameters(function), *writes([*earlier(source, statement), *heads])}
    return own - declared(function).keys()


def needed_first(statements: Sequence[ast.AST]) -> list[str]:
    """What they may read before they have set it themselves."""
    needed: list[str] = []
    known: set[str] = set()
    for statement in statements:
        needed += [name for name in reads([statement]) if name not in known]
        known.update(needed, writes([statement]) if isinstance(statement, ast.Assign) else [])
    return needed


def inputs(source: Source, statements: Sequence[ast.stmt], at: ast.stmt) -> list[str]:
    """The variables that they need from their function, if they run where `at` does."""
    bound = bound_before(source, at)
    return [name for name in needed_first(statements) if name in bound]


def outputs(source: Source, statements: Sequence[ast.stmt]) -> list[str]:
    """The variables that they set for the rest of their function."""
    rest = later(source, statements[-1])
    needed = set(reads(each for each in rest if each not in statements))
    if any(source.around(statements[0], (ast.For, ast.While))):
        needed.update(needed_first(statements))
    own = declared(source.function_of(statements[0]))
    return [name for name in writes(statements) if name in needed and name not in own]


def require_no_jump(statements: Sequence[ast.stmt]) -> None:
    jumps = (ast.Return, ast.Break, ast.Continue, ast.Yield, ast.YieldFrom, ast.Await)
    if has(statements, *jumps):
        raise UnfitError("it returns, or leaves a loop")
