"""The edits that add, replace or delete one statement."""

import ast
import re

from tlview._fix.edits import names
from tlview._fix.edits.conditions import split_test, tensor_test
from tlview._fix.edits.job import Job, after_imports, require_torch
from tlview._fix.edits.source import UnfitError, indented, last_line

_OF_ALL_ELEMENTS = re.compile(r"mean|(a|arg)?(max|min)|std|var|median|append|.*(loss|entropy).*")


def replace_line(job: Job) -> None:
    source, statement = job.source, job.statement
    if last_line(statement) != statement.lineno or not source.has_own_lines([statement]):
        raise UnfitError("the line is not one whole statement")
    if "torch." in job.code:
        require_torch(source)
    source.rewrite([statement], job.code)


def add_at_start(job: Job) -> None:
    """In the file that compiles, which every process imports before it does."""
    places = [each.at for each in job.compiled_around() if each.at]
    source = job.open(places[0].file) if places else job.source
    if job.code in source.text.replace("\r\n", "\n"):
        raise UnfitError("the program has that already")
    source.insert_at(after_imports(source), job.code)


def delete(job: Job) -> None:
    """A call that does nothing else, or a test that only skips the work on an empty selection."""
    source, statement = job.source, job.statement
    if isinstance(statement, ast.Expr):
        source.take_out([statement])
        return
    if not isinstance(statement, ast.If) or statement.orelse:
        raise UnfitError("it has more to it than a test")
    block = source.block_of(statement)
    skips = [type(each) for each in statement.body] == [ast.Continue]
    work = block[block.index(statement) + 1 :] if skips else statement.body
    names.require_no_jump(work)
    if _minds_emptiness(work):
        raise UnfitError("what it guards gives another result for an empty tensor")
    source.take_out([statement], "" if skips else source.lines_of(work))
    job.notes.append("A layer that gets an empty selection now has a gradient of zero, not None.")


def _minds_emptiness(work: list[ast.stmt]) -> bool:
    """The run may never have had an empty selection, so it cannot vouch for these."""
    updates = [each for each in names.walk(work) if isinstance(each, ast.AugAssign)]
    return (
        names.has(work, ast.Div)
        or any(isinstance(each.value, ast.Constant) for each in updates)
        or any(map(_OF_ALL_ELEMENTS.fullmatch, names.called(work)))
    )


def assert_in_graph(job: Job) -> None:
    source, statement = job.source, job.statement
    plain: list[str] = []
    if isinstance(statement, ast.Assert):
        test = tensor_test(source, statement.test)
        error, message = "AssertionError", statement.msg
    elif isinstance(statement, ast.If) and not statement.orelse and not source.is_elif(statement):
        raised = statement.body[0].exc if isinstance(statement.body[0], ast.Raise) else None
        if raised is None:
            raise UnfitError("the branch does not just raise")
        plain, rest = split_test(source, statement.test)
        test = tensor_test(source, rest, is_negated=True)
        is_call = isinstance(raised, ast.Call)
        error = ast.unparse(raised.func if isinstance(raised, ast.Call) else raised)
        message = next(iter(getattr(raised, "args", [])), None) if is_call else None
    else:
        raise UnfitError("it is no check that raises")
    _require_uncaught(job, error)
    words = _fixed_words(message) or f"{error} at: {ast.unparse(statement.test)}"
    quoted = f'"{words}"' if words.isprintable() and not {'"', "\\"} & set(words) else repr(words)
    code = f"{job.code.partition('(')[0]}({test}, {quoted})"
    require_torch(source)
    if plain:
        code = f"if {' and '.join(plain)}:\n{indented(code, source.indent())}"
    source.rewrite([statement], code)
    job.notes.append(
        f"The check `{ast.unparse(statement.test)}` now raises a RuntimeError with a fixed "
        "message, and on a GPU ends the process."
    )


def _fixed_words(message: ast.expr | None) -> str:
    parts = message.values if isinstance(message, ast.JoinedStr) else [message]
    words = "".join(str(each.value) if isinstance(each, ast.Constant) else "..." for each in parts)
    return words if words.strip(".") else ""


def _require_uncaught(job: Job, error: str) -> None:
    """A handler that the check could reach would now miss its error, or catch the new one."""
    kinds = {error.rpartition(".")[2], "RuntimeError"}
    files = [job.open(path) for path in job.recording.modules if path.endswith(".py")]
    attempts = [each for each in names.walk(f.tree for f in files) if isinstance(each, ast.Try)]
    if any(job.source.around(job.statement, ast.Try)) or any(
        _may_catch(each, kinds) for each in attempts
    ):
        raise UnfitError("the program catches that error")


def _may_catch(attempt: ast.Try, kinds: set[str]) -> bool:
    caught = names.mentions(each.type for each in attempt.handlers if each.type)
    is_named = any(each.rpartition(".")[2] in kinds for each in caught)
    return is_named and not all(map(names.is_pytorchs, names.calls(attempt.body)))
