"""Leaves a loop to Python, and compiles the work of one turn."""

import ast
import itertools

from tlview._fix.edits import names
from tlview._fix.edits.compile_calls import uncompile
from tlview._fix.edits.extraction import extract
from tlview._fix.edits.job import Job
from tlview._fix.edits.source import UnfitError, last_line


def compile_body(job: Job) -> None:
    """Of the body, that is its longest run of assignments without the finding's line."""

    def is_work(statement: ast.stmt) -> bool:
        return (
            isinstance(statement, (ast.Assign, ast.AugAssign))
            and not statement.lineno <= job.line <= last_line(statement)
            and names.computes([statement])
            and not names.called([statement]) & {"item", "tolist"}
        )

    source = job.source
    around = [job.statement, *source.around(job.statement, ast.stmt)]
    loop = next((each for each in around if isinstance(each, (ast.For, ast.While))), None)
    if loop is None:
        raise UnfitError("the line is in no loop")
    runs = [[*run] for is_run, run in itertools.groupby(loop.body, is_work) if is_run]
    if not runs:
        raise UnfitError("the loop has no run of plain assignments")
    work = max(runs, key=lambda run: len([*names.walk(run)]))
    function = source.function_of(loop)
    name = source.fresh_name(f"{function.name.strip('_')}_turn")
    extract(source, work, name, uncompile(job, source, function))
