"""The edits that change a model before it is compiled, or compile another part of it."""

import ast

from tlview._fix.edits import names
from tlview._fix.edits.compile_calls import Site, find_site
from tlview._fix.edits.job import Job
from tlview._fix.edits.source import UnfitError, bracketed, fill
from tlview._fix.recording import Compiled

_COMPILES = ".compile()"


def change_model(job: Job) -> None:
    """The rule's code runs before the model is compiled; or in its stead, if it compiles."""
    compiled, site, target = _site_of_model(job)
    source = site.source
    statement = next(source.around(site.node, ast.stmt))
    suffix = ".forward" if ast.unparse(target).endswith(".forward") else ""
    model, lines = source.text_of(target).removesuffix(suffix), []
    if names.calls([target]):
        assigned = site.assigned_to()
        name = assigned if assigned.isidentifier() else source.fresh_name("model")
        lines, model = [f"{name} = {model}"], name
    code = fill(job.code, {"model": model, **_layers(job, compiled, bracketed(model))})
    code = code.replace(_COMPILES, f".compile({site.options()})").replace("    ", source.indent())
    code = "\n".join([*lines, code])
    compiles = _COMPILES in job.code
    if compiles and (site.is_in_place or site.assigned_to() == model + suffix):
        source.rewrite([statement], code)
    else:
        source.insert_before(statement, code)
        source.replace(site.node if compiles else target, model + suffix)
    if compiles and not site.is_in_place and not suffix:
        job.notes.append("The keys of the model's `state_dict` no longer start with `_orig_mod.`.")


def compile_inside_wrapper(job: Job) -> None:
    _, site, target = _site_of_model(job)
    source = site.source
    wrapper = _origin_of(site, target)
    is_wrapper = isinstance(wrapper, ast.Call) and names.called_name(wrapper).endswith(
        ("DDP", "Parallel")
    )
    if not isinstance(wrapper, ast.Call) or not is_wrapper or not wrapper.args or site.is_in_place:
        raise UnfitError("the model is not wrapped just before it is compiled")
    network = wrapper.args[0]
    inner = f"torch.compile({', '.join(filter(None, [source.text_of(network), site.options()]))})"
    if wrapper is target:
        source.replace(site.node, source.text_of(wrapper, {network: inner}))
    else:
        source.replace(network, inner)
        site.remove()
    job.notes.append("The keys of the model's `state_dict` now start with `module._orig_mod.`.")


def _site_of_model(job: Job) -> tuple[Compiled, Site, ast.expr]:
    def models_of(among: list[Compiled]) -> list[Compiled]:
        return [*{each.at: each for each in among if each.is_module and each.at}.values()]

    models = models_of(job.compiled_around()) or models_of(job.recording.compiled)
    if len(models) != 1:
        raise UnfitError("the program does not compile just one model")
    site = find_site(job, models[0])
    if site.target is None:
        raise UnfitError("the model is compiled by a decorator")
    return models[0], site, site.target


def _layers(job: Job, compiled: Compiled, model: str) -> dict[str, str]:
    """The expressions for the names `blocks` and `parts` of a rule's code."""
    blocks = [f"*{model}{each}" for each in compiled.blocks]
    parts = [model + each for each in compiled.parts]
    outermost = [each for each in compiled.blocks if each.count(".") == 1]
    parts += [f"*{model}{each}" for each in outermost if each not in compiled.parts]
    wanted = names.reads([ast.parse(job.code)])
    if ("blocks" in wanted and not blocks) or ("parts" in wanted and not parts):
        raise UnfitError("the model has no such layers")
    return {
        "blocks": blocks[0].removeprefix("*") if len(blocks) == 1 else f"[{', '.join(blocks)}]",
        "parts": f"[{', '.join(parts)}]",
    }


def _origin_of(site: Site, target: ast.expr) -> ast.expr:
    """What a variable was last set to."""
    statement = next(site.source.around(site.node, ast.stmt))
    values = [
        each.value
        for each in names.earlier(site.source, statement)
        if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == ast.unparse(target)
    ]
    return max(values, key=lambda each: each.lineno, default=target)
