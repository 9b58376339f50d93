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
    is_defined = f"def {_RUN}(" in source.text
    if not is_defined and any(map(source.is_taken, names.writes(ast.parse(job.code).body))):
        raise UnfitError("the file has other uses for the names that it needs")
    if is_defined and _DEFER in (each.name for each in source.on_line(job.line, ast.FunctionDef)):
        raise UnfitError("the line is what puts others off")
    hooks = [each for each in source.on_line(job.line, ast.Lambda) if is_report(each.body)]
    if hooks:
        call = hooks[0].body
        captured = [name for name in names.reads([call]) if name in names.parameters(hooks[0])]
        source.replace(call, _deferred_expression(source, call, captured))
    else:
        _defer_statements(source, reporting_group(source, job.statement))
    _run_after_calls(job)
    if not is_defined:
        code = job.code.replace("    ", source.indent())
        line = after_imports(source)
        missing = sum(bool(source.line(line + ahead).strip()) for ahead in range(2))
        source.insert_at(line, f"\n{code}" + "\n" * missing)
    job.notes.append(
        f"What is passed to `{_DEFER}` now runs when the compiled call has returned. "
        f"Any new call needs `{_RUN}()` after it."
    )


def _defer_statements(source: Source, group: list[ast.stmt]) -> None:
    last = group[-1]
    captured = names.inputs(source, group, last)
    if len(group) == 1 and isinstance(last, ast.Expr):
        source.replace(last, _deferred_expression(source, last.value, captured))
        return
    name = source.fresh_name("report")
    body = names.declarations(source.function_of(last), group)
    body += [source.lines_of([each]) for each in group]
    lines = indented("\n".join(body), source.indent())
    for statement in group[:-1]:
        source.take_out([statement])
    source.take_out([last], f"def {name}({_as_defaults(captured)}):\n{lines}\n{_DEFER}({name})")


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
    alias = "" if name == _RUN else f" as {name}"
    source.insert_at(after_imports(source, needs_torch=False), line + alias)
    return name


def _with_like_calls(source: Source, statements: set[ast.stmt]) -> set[ast.stmt]:
    """A run that was cut short, or took one path, has not made every call of the compiled code."""
    compiled = _compiled_names(source) & {ast.unparse(c.func) for c in names.calls(statements)}
    like = set()
    for call in names.calls([source.tree]):
        callers = {each.name for each in source.around(call, ast.FunctionDef)}
        if ast.unparse(call.func) in compiled and not callers & {*compiled, "forward"}:
            like.add(next(source.around(call, ast.stmt)))
    return statements | like


def _compiled_names(source: Source) -> set[str]:
    found = set()
    for node in ast.walk(source.tree):
        if isinstance(node, ast.FunctionDef):
            if any("compile" in ast.unparse(each) for each in node.decorator_list):
                found.add(node.name)
        elif isinstance(node, ast.Assign) and "compile" in names.called([node]):
            found.add(ast.unparse(node.targets[0]))
    return found


def _run_after(source: Source, statement: ast.stmt, call: str) -> None:
    if hasattr(statement, "body"):  # as in `for batch in batches: model(batch)`
        inner = [each for each in statement.body if each.lineno == statement.lineno]
        if not inner:
            raise UnfitError("the compiled code is called in the head of a block")
        statement = inner[-1]
    block = source.block_of(statement)
    following = block[block.index(statement) + 1 :][:2]
    if call in map(ast.unparse, [*following, *getattr(source.parent(statement), "finalbody", [])]):
        return
    if isinstance(statement, ast.Return):
        step = source.indent()
        returning = indented(source.text_of(statement), step)
        source.rewrite([statement], f"try:\n{returning}\nfinally:\n{step}{call}")
    else:
        source.insert_after(statement, call)
