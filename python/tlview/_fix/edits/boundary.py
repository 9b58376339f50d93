"""Moves the edge of what is compiled, so that a line falls outside it."""

import ast

from tlview._fix.edits import names
from tlview._fix.edits.callers import halves, with_caller
from tlview._fix.edits.extraction import body_of
from tlview._fix.edits.job import Job
from tlview._fix.edits.reporting import is_report, reporting_group
from tlview._fix.edits.source import Source, UnfitError


def move_outside(job: Job) -> None:
    """The compiled function gets a plain caller, which takes the line: before the call if nothing
    that it reads is computed inside, and otherwise after it, with what must follow it."""
    source = job.source
    function = source.function_of(job.statement)
    body = body_of(function)
    around = [job.statement, *source.around(job.statement, ast.stmt)]
    position = next(body.index(each) for each in around if each in body)
    reports = _reports_among(source, job.statement, body)
    only_reports = isinstance(job.statement, ast.Expr) and is_report(job.statement.value)
    if only_reports and not reports and names.has(body[position + 1 :], ast.For, ast.While):
        raise UnfitError("it would take the work that follows it out too")
    is_own_line = job.statement in body
    name = with_caller(job, source, function)
    function, call = halves(source, name)
    body = body_of(function)
    top = body[position]
    can_go_first = _is_known_at_start(source, top, top)
    if reports and not can_go_first:
        count = _move_to_end(source, body, [body[at] for at in reports])
        function, call = halves(source, name)
        _move_after(source, function, call, function.body[-count:])
    elif can_go_first and (reports or not (hasattr(top, "body") or isinstance(top, ast.Return))):
        lines = [*names.declarations(function, [top]), source.lines_of([top])]
        source.insert_before(call, "\n".join(lines))
        source.take_out([top])
        _pass_in(source, function, call, names.outputs(source, [top]))
    elif is_own_line and isinstance(top, ast.If) and _is_known_at_start(source, top, top.test):
        flag = source.fresh_name("condition")
        source.insert_before(call, f"{flag} = bool({source.text_of(top.test)})")
        source.replace(top.test, flag)
        _pass_in(source, function, call, [flag])
    else:
        _move_after(source, function, call, body[position:])


def _reports_among(source: Source, statement: ast.stmt, body: list[ast.stmt]) -> list[int]:
    """The positions of what can wait until the function ends; none if the rest must wait too."""
    try:
        group = reporting_group(source, statement)
    except UnfitError:
        return []
    # A call for its effect, such as `backward`, has to stay ahead of what follows it.
    if group[0] not in body or (isinstance(group[0], ast.Expr) and not is_report(group[0].value)):
        return []
    rest = [each for each in body[body.index(group[0]) :] if each not in group]
    if set(names.writes(rest)) & set(names.reads(group)) or names.has(rest[:-1], ast.Return):
        return []
    return [body.index(each) for each in group]


def _move_to_end(source: Source, body: list[ast.stmt], group: list[ast.stmt]) -> int:
    """Gives the number of statements from the first of them on."""
    last, lines = body[-1], [source.lines_of([each]) for each in group]
    value = last.value if isinstance(last, ast.Return) else None
    if value is not None and names.computes([value]):
        result = source.fresh_name("result")
        ending = [f"{result} = {source.text_of(value)}", *lines, f"return {result}"]
    else:
        ending = [*lines, source.lines_of([last])] if isinstance(last, ast.Return) else lines
    for each in group:
        if each is not last:
            source.take_out([each])
    if isinstance(last, ast.Return) or last in group:
        source.take_out([last], "\n".join(ending))
    else:
        source.insert_after(last, "\n".join(ending))
    source.settle()
    return len(group) + isinstance(last, ast.Return)


def _is_known_at_start(source: Source, statement: ast.stmt, part: ast.AST) -> bool:
    before = [each for each in names.earlier(source, statement) if not isinstance(each, ast.Global)]
    is_clock = any(each.partition(".")[0] == "time" for each in names.mentions([part]))
    has_effect = isinstance(part, ast.Expr) or is_clock  # whose moment matters
    return not (
        names.products(before) & names.mentions([part])
        or names.products([part]) & names.mentions(before)
        or names.has(before, ast.Return)
        or (has_effect and names.calls(before))
    )


def _pass_in(source: Source, function: ast.FunctionDef, call: ast.stmt, added: list[str]) -> None:
    added = [each for each in added if each not in names.parameters(function)]
    if not added:
        return
    arguments = names.calls([call])[0]
    for end, has_any in [
        (source.text.index("):", source.span(function)[0]), function.args.args),
        (source.span(arguments)[1] - 1, arguments.args),
    ]:
        source.splice(end, end, (", " if has_any else "") + ", ".join(added))


def _move_after(
    source: Source, function: ast.FunctionDef, call: ast.stmt, tail: list[ast.stmt]
) -> None:
    kept = body_of(function)[: -len(tail)]
    if not names.computes(kept):
        raise UnfitError("nothing would be left to compile")
    if names.has(kept, ast.Return):
        raise UnfitError("the function may return before it")
    made = set(names.writes(kept)) - names.declared(function).keys()
    results = ", ".join(each for each in names.needed_first(tail) if each in made)
    moved, ending = tail, ""
    if not isinstance(call, ast.Return):  # the caller goes on with what the function returned
        returned = tail[-1].value if isinstance(tail[-1], ast.Return) else None
        moved = tail[:-1] if isinstance(tail[-1], ast.Return) else tail
        names.require_no_jump(
            [each for each in moved if not isinstance(each, (ast.For, ast.While))]
        )
        target = call.targets[0] if isinstance(call, ast.Assign) else None
        if target and returned and ast.unparse(returned) != ast.unparse(target):
            ending = f"{source.text_of(target)} = {source.text_of(returned)}"
    lines = [
        *names.declarations(function, tail),
        (f"{results} = " if results else "") + source.text_of(names.calls([call])[0]),
        source.lines_of(moved) if moved else "",
        ending,
    ]
    source.rewrite([call], "\n".join(filter(None, lines)))
    source.take_out(tail, f"return {results}" if results else "")
