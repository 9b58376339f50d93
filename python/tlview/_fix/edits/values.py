"""Converts a value wherever it gets into compiled code: as an argument, or by being set."""

import ast
import builtins
import os

from tlview._fix.edits import names
from tlview._fix.edits.job import Job, require_torch
from tlview._fix.edits.source import Source, UnfitError, bracketed

_TAKE_TENSORS = (ast.BinOp, ast.Compare, ast.FormattedValue)


def convert(job: Job) -> None:
    """The rule's code is a call on the value, as `torch.tensor(step)` or `batch.contiguous()`."""
    call = ast.parse(job.code, mode="eval").body
    assert isinstance(call, ast.Call)
    value = (
        call.func.value if not call.args and isinstance(call.func, ast.Attribute) else call.args[0]
    )
    before, _, after = ast.unparse(call).rpartition(ast.unparse(value))
    name = _name_of(value)
    if call.args and name in names.reads(_positions_in(job.statement)):
        raise UnfitError("it is an index or a count, which has to be a number")
    places = _arguments(job, name) if isinstance(value, ast.Name) else []
    if not places and call.args:
        _require_only_arithmetic(job, value)
    places = places or _settings(job, value)
    if not places:
        raise UnfitError(f"no line is seen to set `{name}`")
    for source in {source for source, _ in places}:
        require_torch(source)
    for source, node in {node: (source, node) for source, node in places}.values():
        text = source.text_of(node)
        if not (text.startswith(before) and text.endswith(after)):
            source.replace(node, before + (text if before else bracketed(text)) + after)
    if call.args and not isinstance(value, ast.Name):
        job.draft.tensors.append(name)
        job.notes.append(f"`{name}` now holds a tensor, for all code that reads it.")


def _require_only_arithmetic(job: Job, value: ast.expr) -> None:
    """Code that the run never reached may need a number, as to write it as JSON."""
    own = next(job.source.around(job.statement, ast.FunctionDef), None)
    for source in (job.open(path) for path in job.recording.modules if path.endswith(".py")):
        for node in ast.walk(source.tree):
            if type(node) is not type(value) or not isinstance(node, ast.expr):
                continue
            is_read = isinstance(getattr(node, "ctx", None), ast.Load)
            is_harmless = isinstance(source.parent(node), _TAKE_TENSORS) or any(
                each is own for each in source.around(node, ast.FunctionDef)
            )
            if _name_of(node) == _name_of(value) and is_read and not is_harmless:
                place = f"{os.path.basename(source.path)}:{node.lineno}"
                raise UnfitError(f"{place} reads it too, and may need a number")


def _positions_in(statement: ast.stmt) -> list[ast.AST]:
    indices = [each.slice for each in ast.walk(statement) if isinstance(each, ast.Subscript)]
    return [*indices, *(c for c in names.calls([statement]) if names.called_name(c) == "range")]


def _name_of(node: ast.expr) -> str:
    if isinstance(node, ast.Subscript):
        return str(getattr(node.slice, "value", ""))
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _arguments(job: Job, name: str) -> list[tuple[Source, ast.expr]]:
    found = []
    for compiled in job.compiled_around():
        if compiled.definition is None:
            continue
        source = job.open(compiled.definition.file)
        functions = source.on_line(compiled.definition.line, ast.FunctionDef)
        if not functions or name not in names.parameters(functions[-1]):
            continue
        if compiled.has_other_callers:
            raise UnfitError("a library calls the compiled code")
        is_method = isinstance(source.parent(functions[-1]), ast.ClassDef)
        given = names.parameters(functions[-1])[is_method:]
        for place in compiled.called_at:
            caller = job.open(place.file)
            calls = caller.on_line(place.line, ast.Call)
            if argument := _argument(calls, functions[-1].name, given, name):
                found.append((caller, argument))
    return found


def _argument(calls: list[ast.Call], function: str, given: list[str], name: str) -> ast.expr | None:
    """Of the calls on a line, the compiled one is told by its name, or else by its arguments."""

    def likeness(call: ast.Call) -> tuple[bool, int]:
        spare = len(call.args) + len(call.keywords) - len(given)
        return function in names.called_name(call), -abs(spare)

    own = [
        each
        for each in calls
        if not names.is_pytorchs(each) and not hasattr(builtins, ast.unparse(each.func))
    ]
    if not own:
        return None
    call = max(own, key=likeness)
    if any(isinstance(each, ast.Starred) for each in call.args):
        raise UnfitError("the call unpacks its arguments")
    named = {str(each.arg): each.value for each in call.keywords}
    return (dict(zip(given, call.args, strict=False)) | named).get(name)


def _settings(job: Job, value: ast.expr) -> list[tuple[Source, ast.expr]]:
    callers = {place.file for each in job.recording.compiled for place in each.called_at}
    return [
        (source, setting)
        for source in map(job.open, sorted({job.source.path, *callers}))
        for node in ast.walk(source.tree)
        if (setting := _setting(source, node, value))
    ]


def _setting(source: Source, node: ast.AST, value: ast.expr) -> ast.expr | None:
    """What `node` sets the value to, if it does."""
    name = _name_of(value)
    # An optimizer keeps its options under their names.
    if isinstance(value, ast.Subscript) and isinstance(node, ast.keyword) and node.arg == name:
        return node.value
    if not isinstance(node, (ast.Assign, ast.AnnAssign)):
        return None
    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
    if type(target) is not type(value) or _name_of(target) != name:
        return None
    function = next(source.around(node, ast.FunctionDef), None)
    is_local = isinstance(target, ast.Name) and function and name not in names.declared(function)
    is_derived = node.value and ast.unparse(target) in names.mentions([node.value])
    return None if is_local or is_derived else node.value
