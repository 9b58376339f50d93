"""Recompiles one function per cause; with --fixed, applies each remedy and none does."""

import argparse
import enum
import gc
import types

import numpy as np
import torch
from torch import nn
from torch.overrides import TorchFunctionMode

compiled = torch.compile(backend="eager")
CAUSES = {}
temperature = 1


def cause(demonstration):
    CAUSES[demonstration.__name__.removeprefix("vary_")] = demonstration
    return demonstration


def dynamic(tensor, *dimensions):
    for dimension in dimensions:
        torch._dynamo.mark_dynamic(tensor, dimension)
    return tensor


@cause
def vary_size(fixed):
    """Remedy: mark the dimension dynamic before the first call."""

    @compiled
    def by_size(batch):
        return batch * 2

    for rows in (4, 6):
        batch = torch.ones(rows, 8)
        by_size(dynamic(batch, 0) if fixed else batch)


@cause
def vary_parameter_size(fixed):
    """Remedy: turn off force_parameter_static_shapes as well as marking the dimension."""

    @compiled
    def by_parameter_size(weight):
        return weight * 2

    with torch._dynamo.config.patch(force_parameter_static_shapes=not fixed):
        for rows in (4, 6):
            weight = nn.Parameter(torch.ones(rows, 8))
            by_parameter_size(dynamic(weight, 0) if fixed else weight)


@cause
def vary_marking(fixed):
    """Remedy: mark the same dimensions in every call, the first included."""

    @compiled
    def by_marking(batch):
        return batch * 2

    for is_marked in (fixed, True):
        batch = torch.ones(4, 8)
        if is_marked:
            torch._dynamo.mark_dynamic(batch, 0)
        by_marking(batch)


@cause
def vary_stride(fixed):
    """Remedy: call contiguous() before the call."""

    @compiled
    def by_stride(batch):
        return batch * 2

    for batch in (torch.ones(4, 8), torch.ones(8, 4).t()):
        by_stride(batch.contiguous() if fixed else batch)


@cause
def vary_rank(fixed):
    """Remedy: reshape to one rank before the call."""

    @compiled
    def by_rank(batch):
        return batch * 2

    for batch in (torch.ones(4, 8), torch.ones(2, 2, 8)):
        by_rank(batch.flatten(0, -2) if fixed else batch)


@cause
def vary_dtype(fixed):
    """Remedy: cast before the call."""

    @compiled
    def by_dtype(batch):
        return batch * 2

    for batch in (torch.ones(4), torch.ones(4, dtype=torch.float64)):
        by_dtype(batch.float() if fixed else batch)


@cause
def vary_device(fixed):
    """Remedy: move inputs to one device before the call."""

    @compiled
    def by_device(batch):
        return batch * 2

    for batch in (torch.ones(4), torch.ones(4, device="meta")):
        by_device(batch.to("meta") if fixed else batch)


@cause
def vary_requires_grad(fixed):
    """Remedy: detach inputs that need no gradient."""

    @compiled
    def by_requires_grad(batch):
        return batch * 2

    for batch in (torch.ones(4), torch.ones(4, requires_grad=True)):
        by_requires_grad(batch.detach() if fixed else batch)


@cause
def vary_frozen_parameter(fixed):
    """Remedy: freeze the parameter before the first call."""
    layer = nn.Linear(4, 4)

    @compiled
    def by_frozen_parameter(batch):
        return layer(batch)

    for is_frozen in (fixed, True):
        layer.bias.requires_grad_(not is_frozen)
        by_frozen_parameter(torch.ones(4))


@cause
def vary_learning_rate(fixed):
    """Remedy: give the optimizer its learning rate as a tensor."""
    weight = nn.Parameter(torch.ones(4))
    optimizer = torch.optim.Adam([weight], lr=torch.tensor(0.5) if fixed else 0.5)
    scheduler = torch.optim.lr_scheduler.ExponentialLR(optimizer, gamma=0.5)
    step = compiled(optimizer.step)
    for _ in range(3):
        weight.grad = torch.ones(4)
        step()
        scheduler.step()


@cause
def vary_dispatch_keys(fixed):
    """Remedy: clone a tensor made under inference_mode, outside that mode."""

    @compiled
    def by_dispatch_keys(batch):
        return batch * 2

    with torch.inference_mode():
        inference_batch = torch.ones(4)
    for batch in (torch.ones(4), inference_batch):
        by_dispatch_keys(batch.clone() if fixed else batch)


@cause
def vary_tensor_type(fixed):
    """Remedy: pass a plain view of the Parameter, which still carries gradients."""

    @compiled
    def by_tensor_type(weight):
        return weight * 2

    for weight in (torch.ones(4, requires_grad=True), nn.Parameter(torch.ones(4))):
        by_tensor_type(weight.view_as(weight) if fixed else weight)


@cause
def vary_int(fixed):
    """Remedy: pass the number as a tensor."""

    @compiled
    def by_int(batch, step):
        return batch + step

    for step in (3, 4):
        by_int(torch.ones(4), torch.tensor(step) if fixed else step)


@cause
def vary_int_used_as_size(fixed):
    """Remedy: compile with dynamic=True, since a size cannot be a tensor."""

    @torch.compile(backend="eager", dynamic=True if fixed else None)
    def by_int_used_as_size(batch, length):
        return batch.new_zeros(length)

    for length in (3, 5):
        by_int_used_as_size(torch.ones(4), length)


@cause
def vary_float(fixed):
    """Remedy: pass the number as a tensor."""

    @compiled
    def by_float(batch, rate):
        return batch * rate

    for rate in (0.5, 0.25):
        by_float(torch.ones(4), torch.tensor(rate) if fixed else rate)


@cause
def vary_bool(fixed):
    """Remedy: pass the flag as a tensor and select with torch.where."""

    @compiled
    def by_bool(batch, negate):
        if fixed:
            return torch.where(negate, -batch, batch)
        return -batch if negate else batch

    for negate in (True, False):
        by_bool(torch.ones(4), torch.tensor(negate) if fixed else negate)


@cause
def vary_str(fixed):
    """Remedy: use the string outside the compiled function."""

    @compiled
    def by_str(batch, split=None):
        return batch.sum() if fixed else {split + "_loss": batch.sum()}

    for split in ("train", "valid"):
        batch = torch.ones(4)
        metrics = {split + "_loss": by_str(batch)} if fixed else by_str(batch, split)
        assert split + "_loss" in metrics


@cause
def vary_none(fixed):
    """Remedy: replace None with the default it stands for before the call."""

    @compiled
    def by_none(batch, scale):
        return batch * (2 if scale is None else scale)

    for scale in (None, 2):
        by_none(torch.ones(4), 2 if fixed and scale is None else scale)


@cause
def vary_optional_tensor(fixed):
    """Remedy: pass a neutral tensor in place of None."""

    @compiled
    def by_optional_tensor(batch, mask):
        return batch + 1 if mask is None else batch * mask + 1

    for mask in (torch.zeros(4), None):
        by_optional_tensor(torch.ones(4), torch.ones(4) if fixed and mask is None else mask)


@cause
def vary_list_length(fixed):
    """Remedy: stack the list into one tensor with a dynamic first dimension."""

    @compiled
    def by_list_length(rows):
        return (rows if fixed else torch.stack(rows)).sum(0)

    for count in (2, 3):
        rows = [torch.ones(4) for _ in range(count)]
        by_list_length(dynamic(torch.stack(rows), 0) if fixed else rows)


def features(keys):
    return {key: torch.ones(4) for key in keys}


@cause
def vary_dict_key_added(fixed):
    """Remedy: pass only the entries that every call has."""

    @compiled
    def by_dict_key_added(batch):
        return {key: value * 2 for key, value in batch.items()}

    for batch in (features(["ids"]), features(["ids", "labels"])):
        by_dict_key_added({"ids": batch["ids"]} if fixed else batch)


@cause
def vary_dict_key_removed(fixed):
    """Remedy: fill in missing entries before the call."""

    @compiled
    def by_dict_key_removed(batch):
        return batch["ids"] * batch["mask"] if "mask" in batch else batch["ids"] + 0

    for batch in (features(["ids", "mask"]), features(["ids"])):
        if fixed:
            batch.setdefault("mask", torch.ones(4))
        by_dict_key_removed(batch)


@cause
def vary_dict_key_order(fixed):
    """Remedy: build the dict in one order."""

    @compiled
    def by_dict_key_order(batch):
        return torch.cat(list(batch.values()))

    for keys in (["ids", "mask"], ["mask", "ids"]):
        by_dict_key_order(features(sorted(keys) if fixed else keys))


@cause
def vary_set_contents(fixed):
    """Remedy: test membership outside, and pass the outcome as a tensor."""

    @compiled
    def by_set_contents(batch, frozen):
        if fixed:
            return torch.where(frozen, batch * 0, batch)
        return batch * 0 if "head" in frozen else batch + 0

    for frozen in ({"head", "stem"}, {"body", "stem"}):
        by_set_contents(torch.ones(4), torch.tensor("head" in frozen) if fixed else frozen)


@cause
def vary_argument_type(fixed):
    """Remedy: convert to one type before the call."""

    @compiled
    def by_argument_type(pair):
        return pair[0] + pair[1]

    pair = [torch.ones(4), torch.ones(4)]
    for argument in (pair, tuple(pair)):
        by_argument_type(tuple(argument) if fixed else argument)


@cause
def vary_fresh_class(fixed):
    """Remedy: define the class once, outside the loop."""

    @compiled
    def by_fresh_class(batch, options):
        return batch * options.scale

    def define_options():
        class Options:
            scale = 2

        return Options

    classes = [define_options()] * 2 if fixed else [define_options(), define_options()]
    for options_class in classes:
        by_fresh_class(torch.ones(4), options_class())


@cause
def vary_object_identity(fixed):
    """Remedy: create the object once and reuse it."""

    @compiled
    def by_object_identity(batch, owner):
        return batch + id(owner) % 7

    owners = [nn.Identity()] * 2 if fixed else [nn.Identity(), nn.Identity()]
    for owner in owners:
        by_object_identity(torch.ones(4), owner)


class Reduction(enum.Enum):
    SUM = 1
    MEAN = 2


@cause
def vary_enum(fixed):
    """Remedy: branch outside, and compile the part that the members share."""

    @compiled
    def by_enum(batch, reduction=None):
        return batch * batch if fixed else reduce(batch * batch, reduction)

    def reduce(squares, reduction):
        return squares.sum() if reduction is Reduction.SUM else squares.mean()

    for reduction in Reduction:
        if fixed:
            reduce(by_enum(torch.ones(4)), reduction)
        else:
            by_enum(torch.ones(4), reduction)


@cause
def vary_function_code(fixed):
    """Remedy: pass one function, and let what differs be its tensor data."""

    @compiled
    def by_function_code(batch, transform):
        return transform(batch)

    def shift_by(offset):
        return lambda batch: batch + offset

    if fixed:
        transforms = [shift_by(torch.tensor(1)), shift_by(torch.tensor(2))]
    else:
        transforms = [lambda batch: batch + 1, lambda batch: batch + 2]
    for transform in transforms:
        by_function_code(torch.ones(4), transform)


@cause
def vary_builtin_function(fixed):
    """Remedy: apply the function that varies outside the compiled one."""

    @compiled
    def by_builtin_function(batch, activation=None):
        return batch * 2 if fixed else activation(batch * 2)

    for activation in (torch.relu, torch.tanh):
        if fixed:
            activation(by_builtin_function(torch.ones(4)))
        else:
            by_builtin_function(torch.ones(4), activation)


@cause
def vary_module_training(fixed):
    """Remedy: one compile per mode is the least possible, so evaluate without compiling."""

    def by_module_training(model, batch):
        return model(batch)

    model, step = nn.Dropout(0.5), compiled(by_module_training)
    step(model.train(), torch.ones(4))
    (by_module_training if fixed else step)(model.eval(), torch.ones(4))


class Layer(nn.Module):
    def __init__(self, layer_idx, as_buffer):
        super().__init__()
        if as_buffer:
            self.register_buffer("layer_idx", torch.tensor(layer_idx))
        else:
            self.layer_idx = layer_idx

    def forward(self, batch):
        return batch / (self.layer_idx + 1)


@cause
def vary_module_int(fixed):
    """Remedy: keep the number in a buffer."""

    @compiled
    def by_module_int(layer, batch):
        return layer(batch)

    for layer in [Layer(index, as_buffer=fixed) for index in (2, 3, 4)]:
        by_module_int(layer, torch.ones(4))


@cause
def vary_module_hook(fixed):
    """Remedy: register hooks before the first call."""

    @compiled
    def by_module_hook(model, batch):
        return model(batch)

    def halve(module, inputs, output):
        return output / 2

    model = nn.Linear(4, 4)
    # By default a new hook is not guarded: it is silently ignored.
    with torch._dynamo.config.patch(skip_nnmodule_hook_guards=False):
        for call in range(2):
            if call == (0 if fixed else 1):
                model.register_forward_hook(halve)
            by_module_hook(model, torch.ones(4))


@cause
def vary_hasattr(fixed):
    """Remedy: create the attribute up front, not on first use."""

    @compiled
    def by_hasattr(state, batch):
        return batch + state.offset if hasattr(state, "offset") else batch * 1

    state = nn.Module()
    if fixed:
        state.offset = torch.zeros(4)
    by_hasattr(state, torch.ones(4))
    state.offset = torch.ones(4)
    by_hasattr(state, torch.ones(4))


@cause
def vary_global(fixed):
    """Remedy: keep the global in a tensor."""
    global temperature

    @compiled
    def by_global(batch):
        return batch / temperature

    for value in (2, 3):
        temperature = torch.tensor(value) if fixed else value
        by_global(torch.ones(4))


@cause
def vary_closure(fixed):
    """Remedy: keep the captured number in a tensor."""

    def scaler(factor):
        @compiled
        def by_closure(batch):
            return batch * factor

        return by_closure

    for factor in (2, 3):
        scaler(torch.tensor(factor) if fixed else factor)(torch.ones(4))


@cause
def vary_object_attribute(fixed):
    """Remedy: keep the attribute in a tensor."""

    @compiled
    def by_object_attribute(batch, schedule):
        return batch * schedule.rate

    for rate in (0.5, 0.25):
        schedule = types.SimpleNamespace(rate=torch.tensor(rate) if fixed else rate)
        by_object_attribute(torch.ones(4), schedule)


@cause
def vary_grad_mode(fixed):
    """Remedy: warm up in the mode that later calls use."""

    @compiled
    def by_grad_mode(batch):
        return batch * 2

    for enabled in (not fixed, False):
        with torch.set_grad_enabled(enabled):
            by_grad_mode(torch.ones(4))


@cause
def vary_inference_mode(fixed):
    """Remedy: use either no_grad or inference_mode throughout."""

    @compiled
    def by_inference_mode(batch):
        return batch * 2

    for mode in (torch.no_grad, torch.no_grad if fixed else torch.inference_mode):
        with mode():
            by_inference_mode(torch.ones(4))


@cause
def vary_autocast(fixed):
    """Remedy: put every call under the same autocast."""

    @compiled
    def by_autocast(batch):
        return batch @ batch

    for enabled in (fixed, True):
        with torch.autocast("cpu", enabled=enabled):
            by_autocast(torch.ones(4, 4))


def call_around_setting(function, setter, before, after, fixed):
    batch = torch.ones(4)
    for value in (after if fixed else before, after):
        setter(value)
        function(batch)
    setter(before)


@cause
def vary_default_dtype(fixed):
    """Remedy: set it once, before the first call."""

    @compiled
    def by_default_dtype(batch):
        return batch * 2

    setter = torch.set_default_dtype
    call_around_setting(by_default_dtype, setter, torch.float32, torch.float64, fixed)


@cause
def vary_threads(fixed):
    """Remedy: set it once, before the first call."""

    @compiled
    def by_threads(batch):
        return batch * 2

    threads = torch.get_num_threads()
    call_around_setting(by_threads, torch.set_num_threads, threads, threads + 1, fixed)


@cause
def vary_deterministic(fixed):
    """Remedy: set it once, before the first call."""

    @compiled
    def by_deterministic(batch):
        return batch * 2

    call_around_setting(by_deterministic, torch.use_deterministic_algorithms, False, True, fixed)


@cause
def vary_default_device(fixed):
    """Remedy: set it once, before the first call."""

    @compiled
    def by_default_device(batch):
        return batch * 2

    call_around_setting(by_default_device, torch.set_default_device, None, "cpu", fixed)


class PassThrough(TorchFunctionMode):
    def __torch_function__(self, function, classes, args=(), kwargs=None):
        return function(*args, **(kwargs or {}))


@cause
def vary_function_mode(fixed):
    """Remedy: put every call under the same modes."""

    @compiled
    def by_function_mode(batch):
        return batch * 2

    batch = torch.ones(4)
    if not fixed:
        by_function_mode(batch)
    for _ in range(2):
        with PassThrough():
            by_function_mode(batch)


@cause
def vary_aliasing_begins(fixed):
    """Remedy: pass a view in place of the same tensor twice."""

    @compiled
    def by_aliasing_begins(query, key):
        return query + key

    query = torch.ones(4)
    by_aliasing_begins(query, torch.ones(4))
    by_aliasing_begins(query, query.view_as(query) if fixed else query)


@cause
def vary_aliasing_ends(fixed):
    """Remedy: pass a view in place of the same tensor twice."""

    @compiled
    def by_aliasing_ends(query, key):
        return query + key

    query = torch.ones(4)
    by_aliasing_ends(query, query.view_as(query) if fixed else query)
    by_aliasing_ends(query, torch.ones(4))


@cause
def vary_size_range(fixed):
    """Remedy: do not branch on the size; here a mask does the same."""

    @compiled
    def by_size_range(batch):
        if fixed:
            return (batch * (torch.arange(batch.shape[0]) < 16)).sum()
        return batch[:16].sum() if batch.shape[0] > 16 else batch.sum()

    for rows in (8, 32):
        by_size_range(dynamic(torch.ones(rows), 0))


@cause
def vary_size_divisibility(fixed):
    """Remedy: pad to the multiple before the call."""

    @compiled
    def by_size_divisibility(batch):
        return batch * 2 if batch.shape[0] % 4 == 0 else batch * 3

    for rows in (8, 10):
        batch = torch.ones(rows)
        if fixed:
            batch = nn.functional.pad(batch, (0, -rows % 4))
        by_size_divisibility(dynamic(batch, 0))


@cause
def vary_size_specialised(fixed):
    """Remedy: replace the Python loop over the size with a tensor operation."""

    @torch.compile(backend="eager", dynamic=True)
    def by_size_specialised(batch):
        if fixed:
            return batch.sum(0)
        return sum(batch[row] for row in range(batch.shape[0]))

    for rows in (3, 5):
        by_size_specialised(torch.ones(rows, 8))


@cause
def vary_size_one(fixed):
    """Remedy: mark_unbacked, since mark_dynamic still treats sizes 0 and 1 apart."""

    @compiled
    def by_size_one(batch):
        return batch * 2

    for rows in (4, 1):
        batch = torch.ones(rows, 8)
        if fixed:
            getattr(torch._dynamo.decorators, "mark_unbacked", dynamic)(batch, 0)
        by_size_one(batch if fixed else dynamic(batch, 0))


@cause
def vary_equal_sizes(fixed):
    """Remedy: mark_dynamic gives each dimension its own symbol, where dynamic=True shares one."""

    @torch.compile(backend="eager", dynamic=True)
    def by_equal_sizes(image):
        return image * 2

    for shape in ((8, 8), (8, 12)):
        image = torch.ones(shape)
        by_equal_sizes(dynamic(image, 0, 1) if fixed else image)


@cause
def vary_shape_after_break(fixed):
    """Remedy: mark the result dynamic in the function that runs eagerly."""

    @torch.compiler.disable
    def positives(batch):
        kept = batch[batch > 0]
        return dynamic(kept, 0) if fixed else kept

    @compiled
    def by_shape_after_break(batch):
        kept = positives(batch - 1)
        return kept * 2

    for start in (0, 2):
        by_shape_after_break(torch.arange(start, start + 6))


@cause
def vary_item_after_break(fixed):
    """Remedy: drop item() and keep the value a tensor."""

    @compiled
    def by_item_after_break(batch):
        peak = batch.max() if fixed else batch.max().item()
        return batch / peak

    for start in (0, 2):
        by_item_after_break(torch.arange(start, start + 6))


@cause
def vary_numpy_shape(fixed):
    """Remedy: convert to a tensor before the call, and mark that dynamic."""

    @compiled
    def by_numpy_shape(array):
        return torch.as_tensor(array) * 2

    for rows in (4, 6):
        array = np.ones((rows, 8))
        by_numpy_shape(dynamic(torch.from_numpy(array), 0) if fixed else array)


@cause
def vary_args_length(fixed):
    """Remedy: pad to a fixed count with neutral tensors."""

    @compiled
    def by_args_length(*terms):
        return sum(terms)

    for count in (2, 3):
        terms = [torch.ones(4) for _ in range(count)]
        padding = [torch.zeros(4) for _ in range(3 - count)] if fixed else []
        by_args_length(*terms, *padding)


@cause
def vary_kwargs_keys(fixed):
    """Remedy: pass the same keywords in every call."""

    @compiled
    def by_kwargs_keys(batch, **options):
        return batch * options.get("scale", 1)

    by_kwargs_keys(torch.ones(4), **({"scale": 1} if fixed else {}))
    by_kwargs_keys(torch.ones(4), scale=1)


@cause
def vary_dead_object(fixed):
    """Remedy: keep the object alive and reuse it."""

    @compiled
    def by_dead_object(batch, settings):
        return batch * settings.scale

    def define_settings():
        return type("Settings", (), {"scale": 2})

    kept = define_settings()
    for _ in range(2):
        by_dead_object(torch.ones(4), kept if fixed else define_settings())
        gc.collect()


@cause
def vary_backend(fixed):
    """Remedy: call torch.compile once and keep the result."""

    def by_backend(batch):
        return batch * 2

    def wrap():
        return torch.compile(by_backend, backend=lambda graph, inputs: graph.forward)

    for function in [wrap()] * 2 if fixed else [wrap(), wrap()]:
        function(torch.ones(4))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("causes", nargs="*", help=f"default: all of {', '.join(CAUSES)}")
    parser.add_argument("--fixed", action="store_true", help="apply the remedies")
    arguments = parser.parse_args()
    for name in arguments.causes or CAUSES:
        CAUSES[name](arguments.fixed)


if __name__ == "__main__":
    main()
