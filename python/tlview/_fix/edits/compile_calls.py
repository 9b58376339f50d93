"""The edits of the program's own call of `torch.compile`."""

import ast
from dataclasses import dataclass

from tlview._fix.edits import names
from tlview._fix.edits.job import Job
from tlview._fix.edits.source import Source, UnfitError, bracketed, fill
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

    def remove(self) -> None:
        """Leaves what was compiled in its place, unless that would only be assigned to itself."""
        assert self.target is not None
        statement, target = self.source.parent(self.node), self.source.text_of(self.target)
        if isinstance(statement, ast.Assign) and self.source.text_of(statement.targets[0]) == target:
            self.source.take_out([statement])
        else:
            self.source.replace(self.node, target)


def find_site(job: Job, compiled: Compiled) -> Site:
    if compiled.at is None:
        raise UnfitError("a library compiles it")
    source, line = job.open(compiled.at.file), compiled.at.line
    for function in source.on_line(line, ast.FunctionDef):
        for decorator in function.decorator_list if line <= function.lineno else []:
            if ast.unparse(getattr(decorator, "func", decorator)).endswith("compile"):
                return Site(source, decorator, None, False)
    found = [each for each in source.on_line(line, ast.Call) if names.called_name(each) == "compile"]
    if len(found) != 1:
        raise UnfitError("the line that compiles it has no one call of `compile`")
    if found[0].args:
        return Site(source, found[0], found[0].args[0], False)
    if not isinstance(found[0].func, ast.Attribute) or ast.unparse(found[0].func.value) == "torch":
        raise UnfitError("the line that compiles it has no one call of `compile`")
    return Site(source, found[0], found[0].func.value, True)


def set_option(job: Job) -> None:
    name = job.code.partition("=")[0]
    sites = {site.node: site for site in (find_site(job, each) for each in job.compiled_around())}
    for site in sites.values():
        source, node = site.source, site.node
        given = next((each for each in site.keywords if each.arg == name), None)
        if given is not None:
            source.replace(given, job.code)
        elif not isinstance(node, ast.Call):
            source.replace(node, f"{source.text_of(node)}({job.code})")
        else:
            others = [*node.args, *node.keywords]
            end = max((source.span(each)[1] for each in others), default=source.span(node)[1] - 1)
            source.splice(end, end, (", " if others else "") + job.code)


def _site_of_model(job: Job) -> tuple[Compiled, Site, ast.expr]:
    models = {each.at: each for each in job.compiled_around() if each.is_module and each.at}
    models = models or {each.at: each for each in job.recording.compiled if each.is_module and each.at}
    if len(models) != 1:
        raise UnfitError("the program does not compile just one model")
    compiled = next(iter(models.values()))
    site = find_site(job, compiled)
    if site.target is None:
        raise UnfitError("the model is compiled by a decorator")
    return compiled, site, site.target


def change_model(job: Job) -> None:
    """The rule's code runs before the model is compiled; or in its stead, if it compiles."""
    compiled, site, target = _site_of_model(job)
    source = site.source
    statement = next(source.around(site.node, ast.stmt))
    is_forward = getattr(target, "attr", "") == "forward"
    model = source.text_of(getattr(target, "value") if is_forward else target)
    is_whole = isinstance(statement, ast.Assign) and statement.value is site.node
    assigned = source.text_of(statement.targets[0]) if isinstance(statement, ast.Assign) and is_whole else ""
    lines = []
    if names.calls([target]):
        name = assigned if assigned.isidentifier() else source.fresh_name("model")
        lines, model = [f"{name} = {model}"], name
    code = fill(job.code, {"model": model, **_layers(job, compiled, bracketed(model))})
    lines.append(code.replace(".compile()", f".compile({site.options()})").replace("    ", source.indent()))
    named = f"{model}.forward" if is_forward else model
    if ".compile()" not in code:
        source.insert_before(statement, "\n".join(lines))
        source.replace(target, named)
    elif site.is_in_place or assigned == named:
        source.rewrite([statement], "\n".join(lines))
    else:
        source.insert_before(statement, "\n".join(lines))
        source.replace(site.node, named)
    if ".compile()" in code and not site.is_in_place and not is_forward:
        job.notes.append("The keys of the compiled model's `state_dict` no longer start with `_orig_mod.`.")


def _layers(job: Job, compiled: Compiled, model: str) -> dict[str, str]:
    blocks = [model + each for each in compiled.blocks]
    parts = [model + each for each in compiled.parts] + [f"*{each}" for each in blocks if each.removeprefix(model).count(".") == 1 and each.removeprefix(model) not in compiled.parts]
    wanted = names.reads([ast.parse(job.code)])
    if ("blocks" in wanted and not blocks) or ("parts" in wanted and not parts):
        raise UnfitError("the model has no such layers")
    return {
        "blocks": blocks[0] if len(blocks) == 1 else f"[{', '.join(f'*{each}' for each in blocks)}]",
        "parts": f"[{', '.join(parts)}]",
    }


def compile_inside_wrapper(job: Job) -> None:
    _, site, target = _site_of_model(job)
    source = site.source
    statement = next(source.around(site.node, ast.stmt))
    made = [each.value for each in names.earlier(source, statement) if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == ast.unparse(target)]
    wrapper = target if isinstance(target, ast.Call) or not made else max(made, key=lambda each: each.lineno)
    if not isinstance(wrapper, ast.Call) or not wrapper.args or site.is_in_place or not names.called_name(wrapper).endswith(("DDP", "Parallel")):
        raise UnfitError("the model is not wrapped just before it is compiled")
    inner = f"torch.compile({', '.join(filter(None, [source.text_of(wrapper.args[0]), site.options()]))})"
    if wrapper is target:
        source.replace(site.node, source.text_of(wrapper, {wrapper.args[0]: inner}))
    else:
        source.replace(wrapper.args[0], inner)
        site.remove()
    job.notes.append("The keys of the model's `state_dict` now start with `module._orig_mod.`.")
