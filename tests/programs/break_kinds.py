"""Breaks the graph in as many ways as possible, with one function for each."""

import contextlib
import copy
import logging
import os
import time
import warnings
import zlib

import torch
from torch import nn
from torch.utils.checkpoint import checkpoint

config = torch._dynamo.config
log = logging.getLogger("break_kinds")
EXAMPLES = []


def example(backend="eager", **settings):
    def register(function):
        EXAMPLES.append((function, backend, settings))
        return function

    return register


@example()
def call_print(batch):
    batch = batch + 1
    print("halfway")
    return batch * 2


@example()
def call_logger(batch):
    batch = batch + 1
    log.info("halfway")
    return batch * 2


@example()
def call_warn(batch):
    batch = batch + 1
    warnings.warn("halfway", stacklevel=1)
    return batch * 2


@example()
def call_clock(batch):
    batch = batch + 1
    started = time.time()
    return batch * 2, started


@example()
def call_extension(batch):
    batch = batch + 1
    return batch * zlib.crc32(b"batch")


@example()
def call_open(batch):
    batch = batch + 1
    with open(os.devnull) as empty:
        text = empty.read()
    return batch * len(text)


@example()
def call_deepcopy(batch):
    return copy.deepcopy(batch + 1) * 2


@example()
def call_item(batch):
    total = (batch + 1).sum().item()
    return batch * total


@example()
def call_tolist(batch):
    values = (batch + 1).tolist()
    return batch * values[0]


@example()
def call_backward(batch):
    weight = batch.clone().requires_grad_()
    (weight * 2).sum().backward()
    return weight.grad + 1


@example()
def call_equal(batch):
    same = torch.equal(batch + 1, batch)
    return batch * same


@example()
def call_manual_seed(batch):
    batch = batch + 1
    torch.manual_seed(0)
    return batch * 2


@example()
def call_spanning_lines(batch):
    print(
        "größe ✓",
        (batch + 1).shape,
        sep=": ",
    )
    return batch * 2


@example()
def create_parameter(batch):
    return nn.Parameter(batch + 1) * 2


recurrent_layer = nn.LSTM(4, 4)


@example()
def call_lstm(batch):
    return recurrent_layer(batch[None] + 1)[0] * 2


@example()
def explicit_break(batch):
    batch = batch + 1
    torch._dynamo.graph_break()
    return batch * 2


@torch.compiler.disable
def run_eagerly(batch):
    return batch - 1


@example()
def call_disabled(batch):
    return run_eagerly(batch + 1) * 2


@example()
def jump_if(batch):
    if batch.sum() > 0:
        return batch * 2
    return batch * 3


@example()
def jump_or(batch):
    scale = batch.sum() or batch.max()
    return batch * scale


@example()
def jump_while(batch):
    while batch.sum() < 20:
        batch = batch * 2
    return batch


@example()
def jump_assert(batch):
    assert batch.sum() > 0, f"not positive: {batch}"
    return batch * 2


@example()
def store_attribute(batch):
    doubled = batch * 2
    doubled.requires_grad = True
    return doubled + 1


@example()
def store_item(batch):
    batch = batch + 1
    os.environ["BREAK_KINDS_STAGE"] = "halfway"
    return batch * 2


@example()
def load_attribute(batch):
    doubled = batch * 2
    return doubled + 1, doubled.retains_grad


@example()
def define_class(batch):
    batch = batch + 1

    class Scale:
        factor = 2

    return batch * Scale.factor


@example()
def failed_import(batch):
    batch = batch + 1
    with contextlib.suppress(ImportError):
        from . import absent

        batch = absent(batch)
    return batch * 2


@example()
def slice_by_tensor(batch):
    return batch[: batch.argmax()] * 2


@example()
def dynamic_output_shape(batch):
    return (batch + 1).nonzero() * 2


@example(backend="aot_eager")
def boolean_mask(batch):
    return batch[batch > 1] * 2


@example(capture_scalar_outputs=True)
def branch_on_captured_scalar(batch):
    count = batch.sum().int().item()
    if count > 2:
        return batch * 2
    return batch * 3


def static_shapes_backend(graph, inputs):
    for node in graph.graph.nodes:
        if node.target == "unique":
            operator = torch.ops.aten._unique2.default
            raise torch._subclasses.fake_tensor.DynamicOutputShapeException(operator)
    return graph.forward


@example(backend=static_shapes_backend, capture_dynamic_output_shape_ops=True)
def backend_rejects_operator(batch):
    return (batch + 1).unique() * 2


def innermost(batch):
    batch = batch + 1
    print("two calls deep")
    return batch * 2


def middle(batch):
    return innermost(batch + 1) * 2


@example()
def nested_calls(batch):
    return middle(batch + 1) * 2


@example()
def second_caller(batch):
    return innermost(batch - 1) * 3


def resumable_inner(batch):
    batch = batch + 1
    print("resumed in place")
    if batch.sum() > 0:
        batch = batch - 1
    return batch * 2


@example(nested_graph_breaks=True)
def nested_resume(batch):
    return resumable_inner(batch + 1) * 2


@example()
def inside_no_grad(batch):
    with torch.no_grad(), torch.autocast("cpu"):
        batch = batch + 1
        print("without gradients")
        return batch * 2


class Section:
    def __enter__(self):
        return self

    def __exit__(self, *error):
        return False


@example()
def inside_own_context(batch):
    with Section():
        batch = batch + 1
        print("in a section")
        return batch * 2


@example()
def inside_loop(batch):
    for _ in range(2):
        batch = batch + batch.sum().item()
    return batch


@example()
def inside_try(batch):
    try:
        batch = batch + batch.sum().item()
    finally:
        batch = batch * 2
    return batch


@example()
def inside_comprehension(batch):
    totals = [(batch * factor).sum().item() for factor in (1, 2)]
    return batch * totals[0]


def noisy_square(batch):
    print("under a checkpoint")
    return batch * batch


@example()
def inside_checkpoint(batch):
    return checkpoint(noisy_square, batch + 1, use_reentrant=False) * 2


class NoisyDouble(torch.autograd.Function):
    @staticmethod
    def forward(context, batch):
        return batch * 2

    @staticmethod
    def backward(context, gradient):
        print("in backward")
        return gradient * 2


gain = torch.ones(4, requires_grad=True)


@example()
def inside_autograd_function(batch):
    return NoisyDouble.apply(batch * gain) + 1


@example()
def two_reasons_on_one_line(batch):
    batch = batch + 1
    print(batch.sum().item())
    return batch * 2


@example()
def unsupported_step(batch):
    batch = batch + 1
    batch = batch * 2
    getattr(torch._dynamo, "step_unsupported", torch._dynamo.graph_break)()
    return batch - 1


@example()
def explicit_skip(batch):
    batch = batch + 1
    getattr(torch._dynamo, "skip_frame", torch._dynamo.graph_break)()
    return batch * 2


def main():
    for function, backend, settings in EXAMPLES:
        if all(hasattr(config, name) for name in settings):
            with config.patch(settings):
                torch.compile(function, backend=backend)(torch.arange(4.0))


if __name__ == "__main__":
    main()
