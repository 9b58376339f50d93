"""Moves statements into a function of their own."""

import ast
from collections.abc import Sequence

from tlview._fix.edits import names
from tlview._fix.edits.job import Job, require_torch
from tlview._fix.edits.source import Source, UnfitError, first_line, indented


def leave_uncompiled(job: Job) -> None:
    source, statement = job.source, job.statement
    function = source.function_of(statement)
    require_torch(source)
    if body_of(function) == [statement] and not job.compiled_as(source, function):
        source.decorate(function, job.code)
    else:
        name = source.fresh_name(f"{function.name.strip('_')}_eagerly")
        extract(source, [statement], name, job.code)


def mark_function(job: Job) -> None:
    function = job.source.function_of(job.statement)
    if job.compiled_as(job.source, function) or function.decorator_list:
        raise UnfitError("the function is what was compiled, or has a decorator")
    require_torch(job.source)
    job.source.decorate(function, job.code)


def body_of(function: ast.FunctionDef) -> list[ast.stmt]:
    return function.body[ast.get_docstring(function) is not None :]


def receiver_of(source: Source, function: ast.FunctionDef) -> str:
    """`self` for a method, and nothing for a function."""
    if not isinstance(source.parent(function), ast.ClassDef):
        return ""
    if {"staticmethod", "classmethod"} & names.mentions(function.decorator_list):
        raise UnfitError("the line is in a static method or a class method")
    return names.parameters(function)[0]


def define_before(
    source: Source, function: ast.FunctionDef, decorator: str, signature: str, body: str
) -> None:
    """In the same scope, so that it sees the same variables, and as far apart as the others."""
    above = range(first_line(function) - 1, 0, -1)
    blank = next((count for count, line in enumerate(above) if source.line(line).strip()), 0)
    lines = filter(None, [decorator, f"def {signature}:", indented(body, source.indent())])
    source.insert_before(function, "\n".join(lines) + "\n" * max(blank, 1))


def extract(source: Source, statements: Sequence[ast.stmt], name: str, decorator: str) -> None:
    function = source.function_of(statements[0])
    if source.is_elif(statements[0]):
        raise UnfitError("it is a part of another statement")
    returns = isinstance(statements[-1], ast.Return)
    names.require_no_jump(statements[:-1] if returns else statements)
    results = [] if returns else names.outputs(source, statements)
    receiver = receiver_of(source, function)
    known = names.bound_before(source, statements[0])
    # What it sets only on some paths must otherwise come back as it was.
    certain = names.writes(each for each in statements if isinstance(each, ast.Assign))
    needed = names.inputs(source, statements, statements[0])
    needed += [each for each in results if each in known and each not in certain]
    given = [each for each in dict.fromkeys(needed) if each != receiver]

    body = [*names.declarations(function, statements), source.lines_of(statements)]
    call = f"{receiver}{'.' if receiver else ''}{name}({', '.join(given)})"
    if results:
        body.append(f"return {', '.join(results)}")
        call = f"{', '.join(results)} = {call}"
    signature = f"{name}({', '.join(filter(None, [receiver, *given]))})"
    define_before(source, function, decorator, signature, "\n".join(body))
    source.take_out(statements, f"return {call}" if returns else call)
