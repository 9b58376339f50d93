"""Gives a compiled function a plain caller, in which work can go before and after it."""

import ast

from tlview._fix.edits import names
from tlview._fix.edits.compile_calls import uncompile
from tlview._fix.edits.extraction import body_of, define_before, receiver_of
from tlview._fix.edits.job import Job
from tlview._fix.edits.source import Source, UnfitError

_SUFFIX = "_compiled"
_Call = ast.Assign | ast.Return | ast.Expr


def with_caller(job: Job, source: Source, function: ast.FunctionDef) -> str:
    """Gives the name of the half that is compiled. It settles the edits."""
    if names.has([function], ast.Yield, ast.YieldFrom, ast.Nonlocal):
        raise UnfitError("the function is a generator, or sets another's variables")
    name = function.name
    if not name.endswith(_SUFFIX) or _caller_of(source, name) is None:
        name = _split(job, source, function)
    source.settle()
    return name


def halves(source: Source, name: str) -> tuple[ast.FunctionDef, ast.stmt]:
    """What is compiled, and the statement that calls it."""
    call = _caller_of(source, name)
    if call is None:
        raise UnfitError("several functions have its name")
    return _function_called(source, name), call


def _split(job: Job, source: Source, function: ast.FunctionDef) -> str:
    """The function keeps its name and its signature, and only calls one that has its body."""
    if not job.compiled_as(source, function):
        raise UnfitError("the line is not in the function that was compiled, but one that it calls")
    name = function.name.strip("_") + _SUFFIX
    if source.fresh_name(name) != name:
        name = source.fresh_name(function.name.strip("_") + "_part") + _SUFFIX
    receiver = receiver_of(source, function)
    given = [each for each in names.parameters(function) if each != receiver]
    body = body_of(function)
    signature = f"{name}({', '.join(names.parameters(function))})"
    define_before(
        source, function, uncompile(job, source, function), signature, source.lines_of(body)
    )
    source.take_out(body, f"return {receiver}{'.' if receiver else ''}{name}({', '.join(given)})")
    return name


def _function_called(source: Source, name: str) -> ast.FunctionDef:
    functions = (each for each in ast.walk(source.tree) if isinstance(each, ast.FunctionDef))
    return next(each for each in functions if each.name == name)


def _caller_of(source: Source, name: str) -> _Call | None:
    """The one statement that calls it, if that is as `_split` left it."""
    found = [each for each in names.calls([source.tree]) if names.called_name(each) == name]
    if len(found) != 1 or found[0].keywords:
        return None
    statement, function = source.parent(found[0]), _function_called(source, name)
    passed = [ast.unparse(each) for each in found[0].args]
    is_alike = passed == names.parameters(function)[bool(receiver_of(source, function)) :]
    return statement if is_alike and isinstance(statement, _Call) else None
