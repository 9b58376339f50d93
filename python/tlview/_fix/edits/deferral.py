"""Puts off until after the compiled call what only reports, counts or keeps a value."""

import ast
import re

from tlview._fix.edits import names
from tlview._fix.edits.callers import halves, with_caller
from tlview._fix.edits.job import Job, after_imports
from tlview._fix.edits.reporting import is_report, reporting_group
from tlview._fix.edits.source import Source, UnfitError, indented
from tlview._fix.recording import Compiled, Line

# The functions that the rule's code defines.
_DEFER, _RUN = "defer", "run_deferred"


def defer(job: Job) -> None:
    source = job.source
    is_defined = f"def {_RUN}(" in source.text
    if not is_defined and any(map(source.is_taken, names.writes(ast.parse(job.code).body))):
        raise UnfitError("the file has other uses for the names that it needs")
    if is_defined and _DEFER in (each.name for each in source.on_line(job.line, ast.FunctionDef)):
        raise UnfitError("the line is what puts others off")
    compiled = [each for each in job.compiled_around() if each.called_at or each.has_other_callers]
    hooks = [each for each in source.on_line(job.line, ast.Lambda) if is_report(each.body)]
    if hooks:
        call = hooks[0].body
        captured = [name for name in names.reads([call]) if name in names.parameters(hooks[0])]
        source.replace(call, _deferred_expression(source, call, captured))
    else:
        _defer_statements(source, reporting_group(source, job.statement))
    if not is_defined:
        code = job.code.replace("    ", source.indent())
        line = after_imports(source)
        missing = sum(bool(source.line(line + ahead).strip()) for ahead in range(2))
        source.insert_at(line, f"\n{code}" + "\n" * missing)
    source.settle()
    for each in {each.definition or each.name: each for each in compiled}.values():
        if each.definition is None:
            _run_after_calls(job, each)
        else:
            _run_in_caller(job, each.definition)
    job.notes.append(
        f"What is passed to `{_DEFER}` now runs when the compiled call has returned. "
        f"Any other compiled code that reaches it needs `{_RUN}()` after each call."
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


def _run_in_caller(job: Job, definition: Line) -> None:
    """There it follows every call, even one that the run has not made."""
    source = job.open(definition.file)
    functions = source.on_line(source.moved(definition.line), ast.FunctionDef)
    if not functions:
        raise UnfitError("what was compiled is no function")
    _, call = halves(source, with_caller(job, source, functions[-1]))
    _run_after(source, call, f"{_runner_in(job, source)}()")
    source.settle()


def _run_after_calls(job: Job, compiled: Compiled) -> None:
    """For a module of PyTorch's or a library's own, which can be given no caller."""
    if compiled.has_other_callers:
        raise UnfitError("a library calls the compiled code, so nothing can follow the call")
    for path in sorted({each.file for each in compiled.called_at}):
        source = job.open(path)
        lines = [source.moved(each.line) for each in compiled.called_at if each.file == path]
        statements = _with_like_calls(source, set(map(source.statement_at, lines)))
        name = _runner_in(job, source)
        for statement in sorted(statements, key=lambda each: each.lineno):
            _run_after(source, statement, f"{name}()")
        source.settle()


def _runner_in(job: Job, source: Source) -> str:
    if source is job.source:
        return _RUN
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
    assignments = (each for each in ast.walk(source.tree) if isinstance(each, ast.Assign))
    return {ast.unparse(e.targets[0]) for e in assignments if "compile" in names.called([e])}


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
