"""The edits of the program's own call of `torch.compile`."""

import ast
from dataclasses import dataclass

from tlview._fix.edits import names
from tlview._fix.edits.job import Job, require_torch
from tlview._fix.edits.source import Placed, Source, UnfitError, last_line
from tlview._fix.recording import Compiled


@dataclass
class Site:
    source: Source
    node: ast.expr  # the call, or a decorator that is none
    target: ast.expr | None  # what is compiled; a decorator has none
    is_in_place: bool  # as `model.compile()` is

    @property
    def keywords(self) -> list[ast.keyword]:
        return self.node.keywords if isinstance(self.node, ast.Call) else []

    def options(self) -> str:
        return ", ".join(map(self.source.text_of, self.keywords))

    def assigned_to(self) -> str:
        statement = self.source.parent(self.node)
        return (
            self.source.text_of(statement.targets[0]) if isinstance(statement, ast.Assign) else ""
        )

    def remove(self) -> None:
        """Leaves what was compiled in its place, unless that would only be assigned to itself."""
        assert self.target is not None
        statement, target = self.source.parent(self.node), self.source.text_of(self.target)
        if isinstance(statement, ast.Assign) and self.assigned_to() == target:
            self.source.take_out([statement])
        else:
            self.source.replace(self.node, target)


def find_site(job: Job, compiled: Compiled) -> Site:
    if compiled.at is None:
        raise UnfitError("a library compiles it")
    source = job.open(compiled.at.file)
    line = source.moved(compiled.at.line)
    for function in source.on_line(line, ast.FunctionDef):
        for decorator in function.decorator_list if line <= function.lineno else []:
            if ast.unparse(getattr(decorator, "func", decorator)).endswith("compile"):
                return Site(source, decorator, None, False)
    found = [
        each for each in source.on_line(line, ast.Call) if names.called_name(each) == "compile"
    ]
    if len(found) != 1:
        raise UnfitError("the line that compiles it has no one call of `compile`")
    if found[0].args:
        return Site(source, found[0], found[0].args[0], False)
    if not isinstance(found[0].func, ast.Attribute) or ast.unparse(found[0].func.value) == "torch":
        raise UnfitError("the line that compiles it has no one call of `compile`")
    return Site(source, found[0], found[0].func.value, True)


def set_option(job: Job) -> None:
    """The rule's code is a call with one keyword."""
    (wanted,) = names.calls([ast.parse(job.code)])[0].keywords
    option = ast.unparse(wanted)
    sites = {site.node: site for site in (find_site(job, each) for each in job.compiled_around())}
    for site in sites.values():
        source, node = site.source, site.node
        given = next((each for each in site.keywords if each.arg == wanted.arg), None)
        if given is not None:
            source.replace(given, option)
        elif not isinstance(node, ast.Call):
            source.replace(node, f"{source.text_of(node)}({option})")
        else:
            others: list[Placed] = [*node.args, *node.keywords]
            end = max((source.span(each)[1] for each in others), default=source.span(node)[1] - 1)
            source.splice(end, end, (", " if others else "") + option)


def uncompile(job: Job, source: Source, function: ast.FunctionDef) -> str:
    """Gives the decorator, if it takes one, for the function that is to be compiled instead."""
    require_torch(source)
    compiled = job.compiled_as(source, function)
    # A module is compiled wherever it is made. Dynamo still compiles what a skipped frame calls.
    if not compiled or any(each.is_module for each in compiled):
        source.decorate(function, "@torch.compiler.disable(recursive=False)")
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
