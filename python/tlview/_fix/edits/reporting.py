"""Finds the statements that only report, count or keep a value, and so can run later."""

import ast
import re

from tlview._fix.edits import names
from tlview._fix.edits.source import Source, UnfitError

_REPORTS = re.compile(
    r"p?print|write|log($|_metric|_dict)|info|debug|warn|error|critical|append|extend|add_[a-z]"
    r"|set_(postfix|desc)"
)


def reporting_group(source: Source, statement: ast.stmt) -> list[ast.stmt]:
    """It and the later statements that use what it sets, which can all run where the last does."""
    group = [_widened(source, statement)]
    block = source.block_of(group[0])
    between: list[ast.stmt] = []
    for each in block[block.index(group[0]) + 1 :]:
        if not names.products(group) & names.mentions([each]):
            between.append(each)
            continue
        if not _only_reports(each):
            raise UnfitError("the work that follows needs its result")
        if set(names.writes(between)) & set(names.reads(group)):
            raise UnfitError("what it reads changes before it is all done")
        names.require_no_jump(between)
        group.append(each)
        between = []
    names.require_no_jump(group)

    function = source.function_of(statement)
    rest = [each for each in names.later(source, group[0]) if each not in group]
    own = set(names.writes(group)) - names.declared(function).keys()
    shared = names.mentions(rest) | _read_by_other_methods(source, function)
    if (names.products(group) - own) & shared or own & set(names.reads(rest)):
        raise UnfitError("the work that follows needs its result")
    if _changed_in_place(source, rest) & names.mentions(group):
        raise UnfitError("what it reads is changed in place afterwards")
    return group


def _changed_in_place(source: Source, nodes: list[ast.AST]) -> set[str]:
    updated = [each.target for each in names.walk(nodes) if isinstance(each, ast.AugAssign)]
    # Any layer could be the one that was made so.
    passed = [each for call in names.calls(nodes) for each in call.args[:1]]
    suspects = [*updated, *(passed if "inplace=True" in source.text else [])]
    return names.changed_objects(nodes) | set(map(ast.unparse, suspects))


def is_report(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and bool(_REPORTS.match(names.called_name(node)))


def _only_reports(statement: ast.stmt) -> bool:
    """For a statement that the run may never have reached, and so cannot vouch for."""
    if isinstance(statement, (ast.If, ast.For, ast.With)):
        return all(map(_only_reports, statement.body + getattr(statement, "orelse", [])))
    if isinstance(statement, ast.Expr):
        return is_report(statement.value)
    if isinstance(statement, ast.AugAssign):  # on a variable, it may change a tensor in place
        return not isinstance(statement.target, ast.Name)
    is_simple = isinstance(statement, (ast.Assign, ast.Raise, ast.Assert, ast.Pass))
    return is_simple and not any(map(names.is_in_place, names.calls([statement])))


def _widened(source: Source, statement: ast.stmt) -> ast.stmt:
    """With any `if` that is only there for it, which would compile again as its test changes."""
    owner = source.parent(statement)
    while isinstance(owner, ast.If) and _only_reports(owner) and not names.outputs(source, [owner]):
        statement, owner = owner, source.parent(owner)
    is_doubtful = hasattr(statement, "body") and not _only_reports(statement)
    is_in_place = any(map(names.is_in_place, names.calls([statement])))
    if is_doubtful or is_in_place or source.is_elif(statement):
        raise UnfitError("it does more than report")
    if names.has([statement], ast.Raise, ast.Assert) and any(source.around(statement, ast.Try)):
        raise UnfitError("the function catches what it raises")
    return statement


def _read_by_other_methods(source: Source, function: ast.FunctionDef) -> set[str]:
    """The attributes, by those that may run in the same compiled call."""
    owner = source.parent(function)
    if not isinstance(owner, ast.ClassDef):
        return set()
    called = {"forward", *names.called([owner])} - {"__init__", function.name}
    methods = [each for each in owner.body if getattr(each, "name", "") in called]
    return {
        ast.unparse(each)
        for each in names.walk(methods)
        if isinstance(each, ast.Attribute)
        and isinstance(each.ctx, ast.Load)
        and getattr(source.parent(each), "attr", "") not in ("append", "extend")
    }
