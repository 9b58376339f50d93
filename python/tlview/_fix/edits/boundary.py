"""Moves the edge of what is compiled, so that a line falls outside it."""

import ast

from tlview._fix.edits import names
from tlview._fix.edits.compile_calls import find_site
from tlview._fix.edits.extraction import body_of, define_before, extract, receiver_of
from tlview._fix.edits.job import Job, require_torch
from tlview._fix.edits.reporting import is_report, reporting_group
from tlview._fix.edits.source import Source, UnfitError, indented, last_line

_SUFFIX = "_compiled"
_SKIP_FRAME = "@torch.compiler.disable(recursive=False)"


def move_outside(job: Job) -> None:
    """The compiled function gets a plain caller, which takes the line: before the call if nothing
    that it reads is computed inside, and otherwise after it, with all the lines that follow."""
    source = job.source
    function = source.function_of(job.statement)
    body = body_of(function)
    top = next(each for each in [job.statement, *source.around(job.statement, ast.stmt)] if each in body)
    if any(isinstance(each, (ast.Yield, ast.YieldFrom, ast.Nonlocal)) for each in ast.walk(function)):
        raise UnfitError("the function is a generator, or sets another's variables")
    is_test = top is job.statement and isinstance(top, ast.If)
    position, name = body.index(top), function.name
    reports = _reports_among(source, job.statement, body)
    if not name.endswith(_SUFFIX) or _caller_of(source, name) is None:
        name = _split(job, function)
        source.settle()
    function, call = _function_called(source, name), _caller_of(source, name)
    assert call is not None
    body = body_of(function)
    top = body[position]
    if reports and not _is_known_at_start(source, top, top):
        count = _move_to_end(source, body, [body[at] for at in reports])
        function, call = _function_called(source, name), _caller_of(source, name)
        assert call is not None
        _move_after(source, function, call, function.body[-count:])
    elif is_test and not reports and isinstance(top, ast.If) and _is_known_at_start(source, top, top.test):
        flag = source.fresh_name("condition")
        source.insert_before(call, f"{flag} = bool({source.text_of(top.test)})")
        source.replace(top.test, flag)
        _pass_in(source, function, call, [flag])
    elif (reports or not hasattr(top, "body")) and not isinstance(top, ast.Return) and _is_known_at_start(source, top, top):
        lines = [*names.declarations(function, [top]), source.lines_of([top])]
        source.insert_before(call, "\n".join(lines))
        source.take_out([top])
        _pass_in(source, function, call, names.outputs(source, [top]))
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
    if set(names.writes(rest)) & set(names.reads(group)) or any(isinstance(each, ast.Return) for each in names.walk(rest[:-1])):
        return []
    return [body.index(each) for each in group]


def _move_to_end(source: Source, body: list[ast.stmt], group: list[ast.stmt]) -> int:
    """Gives the number of statements from the first of them on."""
    last, lines = body[-1], [source.lines_of([each]) for each in group]
    value = last.value if isinstance(last, ast.Return) else None
    if value is not None and any(isinstance(each, (ast.Call, ast.BinOp)) for each in ast.walk(value)):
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


def compile_loop_body(job: Job) -> None:
    source, statement = job.source, job.statement
    loops = (ast.For, ast.While)
    loop = statement if isinstance(statement, loops) else next(source.around(statement, loops), None)
    if loop is None:
        raise UnfitError("the line is in no loop")
    runs: list[list[ast.stmt]] = [[]]
    for each in loop.body:
        is_work = isinstance(each, (ast.Assign, ast.AugAssign)) and not each.lineno <= job.line <= last_line(each)
        if is_work and names.calls([each]) + [n for n in ast.walk(each) if isinstance(n, ast.BinOp)] and not {"item", "tolist"} & set(map(names.called_name, names.calls([each]))):
            runs[-1].append(each)
        else:
            runs.append([])
    work = max(runs, key=lambda run: len([*names.walk(run)]))
    if not work:
        raise UnfitError("the loop has no run of plain assignments")
    function = source.function_of(loop)
    name = source.fresh_name(f"{function.name.strip('_')}_turn")
    extract(source, work, name, _uncompile(job, function))


def _uncompile(job: Job, function: ast.FunctionDef) -> str:
    """Gives the decorator, if it takes one, for the function that is to be compiled instead."""
    source = job.source
    require_torch(source)
    compiled = job.compiled_as(source, function)
    # A module is compiled wherever it is made. Dynamo still compiles what a skipped frame calls.
    if not compiled or any(each.is_module for each in compiled):
        source.decorate(function, _SKIP_FRAME)
        return ""
    if len(compiled) > 1:
        raise UnfitError("the function is compiled in several places")
    site = find_site(job, compiled[0])
    job.draft.callers.setdefault(source.path, []).append(function.name)
    if site.target is None:
        site.source.remove_lines(site.node.lineno, last_line(site.node))
        return "@" + site.source.text_of(site.node)
    if site.source is not source and names.reads(site.keywords):
        raise UnfitError("its options are another file's variables")
    site.remove()
    return f"@torch.compile({site.options()})".removesuffix("()")


def _split(job: Job, function: ast.FunctionDef) -> str:
    """The function keeps its name and its signature, and only calls one that has its body."""
    source = job.source
    if not job.compiled_as(source, function):
        raise UnfitError("the line is not in the function that was compiled, but one that it calls")
    name = function.name.strip("_") + _SUFFIX
    if source.fresh_name(name) != name:
        name = source.fresh_name(function.name.strip("_") + "_part") + _SUFFIX
    receiver = receiver_of(source, function)
    given = [each for each in names.parameters(function) if each != receiver]
    body = body_of(function)
    head = [_uncompile(job, function), f"def {name}({', '.join(names.parameters(function))}):"]
    lines = indented(source.lines_of(body), source.indent())
    define_before(source, function, "\n".join([*filter(None, head), lines]))
    source.take_out(body, f"return {receiver}{'.' if receiver else ''}{name}({', '.join(given)})")
    return name


def _function_called(source: Source, name: str) -> ast.FunctionDef:
    functions = (each for each in ast.walk(source.tree) if isinstance(each, ast.FunctionDef))
    return next(each for each in functions if each.name == name)


def _caller_of(source: Source, name: str) -> ast.Assign | ast.Return | ast.Expr | None:
    """The one statement that calls it, if that is as `_split` left it."""
    found = [each for each in names.calls([source.tree]) if names.called_name(each) == name]
    if len(found) != 1 or found[0].keywords:
        return None
    statement, function = source.parent(found[0]), _function_called(source, name)
    passed = [ast.unparse(each) for each in found[0].args]
    is_alike = passed == names.parameters(function)[bool(receiver_of(source, function)) :]
    return statement if is_alike and isinstance(statement, (ast.Assign, ast.Return, ast.Expr)) else None


def _is_known_at_start(source: Source, statement: ast.stmt, part: ast.AST) -> bool:
    before = [each for each in names.earlier(source, statement) if not isinstance(each, ast.Global)]
    products = {*names.writes([part]), *names.changed_objects([part])}
    is_clock = any(each.partition(".")[0] == "time" for each in names.mentions([part]))
    has_effect = isinstance(part, ast.Expr) or is_clock  # whose moment matters
    return not (
        {*names.writes(before), *names.changed_objects(before)} & names.mentions([part])
        or products & names.mentions(before)
        or any(isinstance(each, ast.Return) for each in names.walk(before))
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
    if not names.calls(kept) and not any(isinstance(each, ast.BinOp) for each in names.walk(kept)):
        raise UnfitError("nothing would be left to compile")
    if any(isinstance(each, ast.Return) for each in names.walk(kept)):
        raise UnfitError("the function may return before it")
    made = set(names.writes(kept)) - names.declared(function).keys()
    results = ", ".join(each for each in names.needed_first(tail) if each in made)
    moved, ending = tail, ""
    if not isinstance(call, ast.Return):  # the caller goes on with what the function returned
        returned = tail[-1].value if isinstance(tail[-1], ast.Return) else None
        moved = tail[:-1] if isinstance(tail[-1], ast.Return) else tail
        names.require_no_jump([each for each in moved if not isinstance(each, (ast.For, ast.While))])
        if isinstance(call, ast.Assign) and returned and ast.unparse(returned) != ast.unparse(call.targets[0]):
            ending = f"{source.text_of(call.targets[0])} = {source.text_of(returned)}"
    lines = [
        *names.declarations(function, tail),
        (f"{results} = " if results else "") + source.text_of(names.calls([call])[0]),
        source.lines_of(moved) if moved else "",
        ending,
    ]
    source.rewrite([call], "\n".join(filter(None, lines)))
    source.take_out(tail, f"return {results}" if results else "")
