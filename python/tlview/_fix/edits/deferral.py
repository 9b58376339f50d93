"""Puts off until after the compiled call what only reports, counts or keeps a value."""

import ast
import re

from tlview._fix.edits import names
from tlview._fix.edits.job import Job, after_imports
from tlview._fix.edits.reporting import is_report, reporting_group
from tlview._fix.edits.source import Source, UnfitError, indented

# The functions that the rule's code defines.
_DEFER, _RUN = "defer", "run_deferred"


def defer(job: Job) -> None:
    source = job.source
    hooks = [each for each in source.on_line(job.line, ast.Lambda) if is_report(each.body)]
    if hooks:
        captured = [name for name in names.reads([hooks[0].body]) if name in names.parameters(hooks[0])]
        source.replace(hooks[0].body, _deferred_expression(source, hooks[0].body, captured))
    else:
        _defer_statements(source, reporting_group(source, job.statement))
    _run_after_calls(job)
    if f"def {_RUN}(" not in source.text:
        defined = names.writes(ast.parse(job.code).body)
        if any(source.fresh_name(name) != name for name in defined if name not in (_DEFER, _RUN)) or {_DEFER, _RUN} & names.mentions([source.tree]):
            raise UnfitError("the file has other uses for the names that it needs")
        source.insert_at(after_imports(source), "\n" + job.code.replace("    ", source.indent()) + "\n")
    job.notes.append(f"What is passed to `{_DEFER}` now runs when the compiled call has returned. Any new call needs `{_RUN}()` after it.")


def _defer_statements(source: Source, group: list[ast.stmt]) -> None:
    last = group[-1]
    captured = names.inputs(source, group, last)
    if len(group) == 1 and isinstance(last, ast.Expr):
        source.replace(last, _deferred_expression(source, last.value, captured))
        return
    name = source.fresh_name("report")
    body = [*names.declarations(source.function_of(last), group), *(source.lines_of([each]) for each in group)]
    for statement in group[:-1]:
        source.take_out([statement])
    definition = f"def {name}({_as_defaults(captured)}):\n" + indented("\n".join(body), source.indent())
    source.take_out([last], f"{definition}\n{_DEFER}({name})")


def _deferred_expression(source: Source, call: ast.expr, captured: list[str]) -> str:
    return f"{_DEFER}({f'lambda {_as_defaults(captured)}'.strip()}: {source.text_of(call)})"


def _as_defaults(captured: list[str]) -> str:
    """So that each keeps the value that it has now."""
    return ", ".join(f"{name}={name}" for name in captured if name != "self")


def _run_after_calls(job: Job) -> None:
    # A function is traced into whatever compiled code calls it, so every call is followed.
    places = {place for each in job.recording.compiled for place in each.called_at}
    if not places or any(each.has_other_callers for each in job.compiled_around()):
        raise UnfitError("a library calls the compiled code, so nothing can follow the call")
    for path in sorted({each.file for each in places}):
        source = job.open(path)
        statements = {source.statement_at(each.line) for each in places if each.file == path}
        name = _RUN if source is job.source else _import_runner(job, source)
        for statement in sorted(_with_like_calls(source, statements), key=lambda each: each.lineno):
            _run_after(source, statement, f"{name}()")


def _import_runner(job: Job, source: Source) -> str:
    module = job.recording.modules.get(job.source.path, "__main__")
    if module == "__main__":
        raise UnfitError("the compiled code is called from another file than the script")
    line = f"from {module} import {_RUN}"
    if known := re.search(rf"{re.escape(line)}(?: as (\w+))?", source.text):
        return known[1] or _RUN
    name = source.fresh_name(_RUN)
    source.insert_at(after_imports(source, needs_torch=False), line if name == _RUN else f"{line} as {name}")
    return name


def _with_like_calls(source: Source, statements: set[ast.stmt]) -> set[ast.stmt]:
    """A run that was cut short, or took one path, has not made every call of the compiled code."""
    compiled = set()
    for node in ast.walk(source.tree):
        if isinstance(node, ast.FunctionDef) and "compile" in "".join(map(ast.unparse, node.decorator_list)):
            compiled.add(node.name)
        elif isinstance(node, ast.Assign) and "compile" in map(names.called_name, names.calls([node])):
            compiled.add(ast.unparse(node.targets[0]))
    compiled &= {ast.unparse(call.func) for call in names.calls(statements)}
    like = {next(source.around(call, ast.stmt)) for call in names.calls([source.tree]) if ast.unparse(call.func) in compiled}
    return statements | {each for each in like if not any(f.name in compiled or f.name == "forward" for f in source.around(each, ast.FunctionDef))}


def _run_after(source: Source, statement: ast.stmt, call: str) -> None:
    if hasattr(statement, "body"):  # as in `for batch in batches: model(batch)`
        inner = [each for each in statement.body if each.lineno == statement.lineno]
        if not inner:
            raise UnfitError("the compiled code is called in the head of a block")
        statement = inner[-1]
    block = source.block_of(statement)
    following = [ast.unparse(each) for each in block[block.index(statement) + 1 :] if isinstance(each, ast.Expr)]
    owner = source.parent(statement)
    if call in following[:2] or call in map(ast.unparse, getattr(owner, "finalbody", [])):
        return
    if isinstance(statement, ast.Return):
        step = source.indent()
        source.rewrite([statement], f"try:\n{indented(source.text_of(statement), step)}\nfinally:\n{step}{call}")
    else:
        source.insert_after(statement, call)
