"""Fails, skips or gives up on one function per kind of failure, and prints what each raised."""

import argparse
import contextlib
from unittest import mock

import torch

config = torch._dynamo.config
compiled = torch.compile(backend="eager")
compiled_whole = torch.compile(backend="eager", fullgraph=True)


def rejecting_backend(graph, inputs):
    raise NotImplementedError("this backend has no kernel for cosine")


@torch.compile(backend=rejecting_backend)
def backend_raises(batch):
    return batch.cos()


@torch.compile(backend=rejecting_backend)
def error_suppressed(batch):
    return batch.cos() + 1


@compiled_whole
def break_under_fullgraph(batch):
    doubled = batch * 2
    print("doubled")
    return doubled + 1


@compiled_whole
def branch_on_data(batch):
    count = batch.sum().int().item()
    if count > 2:
        return batch * 2
    return batch


@compiled
def constraint_violated(batch):
    return batch + torch.ones(4)


def project(batch):
    return batch @ torch.ones(5, 3)


@compiled
def shapes_disagree(batch):
    return project(batch * 2)


@compiled
def user_code_raises(batch):
    if batch.dim() != 2:
        raise ValueError("expected a matrix")
    return batch * 2


@compiled
def hits_recompile_limit(batch, label):
    return batch + len(label)


@compiled_whole
def hits_limit_under_fullgraph(batch, label):
    return batch - len(label)


@compiled
def hits_accumulated_limit(batch, label):
    return batch * len(label)


@compiled
def break_in_loop(batch):
    for _ in range(2):
        batch = batch * 2
        print("in a loop")
    return batch


@compiled
def break_in_try(batch):
    try:
        batch = batch * 2
        print("in a try block")
    except ValueError:
        batch = batch + 1
    return batch


def multiples(batch):
    yield batch * 2
    print("in a generator")
    yield batch * 3


@compiled
def break_in_generator(batch):
    return sum(multiples(batch))


@compiled
def no_tensor_operations(batch):
    return batch.dim() + 1


@compiled
def no_tensors(count):
    return count + 1


@compiled
def before_reset(batch):
    return batch + 1


@compiled
def after_reset(batch):
    return batch - 1


@torch.compile
def lowering_fails(batch):
    return batch.erf()


def forward_only_backend(graph, inputs):
    from functorch.compile import make_boxed_func
    from torch._dynamo.backends.common import aot_autograd

    def accept(forward_graph, forward_inputs):
        return make_boxed_func(forward_graph.forward)

    return aot_autograd(fw_compiler=accept, bw_compiler=rejecting_backend)(graph, inputs)


@torch.compile(backend=forward_only_backend)
def backward_backend_raises(batch):
    return batch.sin().sum()


@torch.compile
def backward_lowering_fails(batch):
    return batch.sin().sum()


@contextlib.contextmanager
def reporting(function):
    try:
        yield function
    except Exception as error:
        print(f"{function.__name__}: {type(error).__name__}")
    else:
        print(f"{function.__name__}: ok")


def attempt(function, *arguments):
    with reporting(function):
        function(*arguments)


def attempt_with_labels(function, count):
    with reporting(function):
        for length in range(count):
            function(torch.ones(4), "x" * length)


def attempt_backward(function):
    with reporting(function):
        function(torch.ones(4, requires_grad=True)).backward()


def broken_lowering(operator):
    from torch._inductor.lowering import lowerings

    def refuse(*arguments):
        raise NotImplementedError(f"no lowering for {operator}")

    return mock.patch.dict(lowerings, {operator: refuse})


def fail_in_dynamo():
    batch = torch.ones(4)
    attempt(backend_raises, batch)
    with config.patch(suppress_errors=True):
        attempt(error_suppressed, batch)
    attempt(break_under_fullgraph, batch)
    with config.patch(capture_scalar_outputs=True):
        attempt(branch_on_data, batch)
    marked = torch.ones(4)
    torch._dynamo.mark_dynamic(marked, 0)
    attempt(constraint_violated, marked)
    attempt(shapes_disagree, batch)
    attempt(user_code_raises, batch)

    attempt_with_labels(hits_recompile_limit, 11)
    # Every release from 2.4 on accepts the cache_size names; only later ones have recompile_limit.
    with config.patch(cache_size_limit=2):
        attempt_with_labels(hits_limit_under_fullgraph, 4)
    with config.patch(accumulated_cache_size_limit=3):
        attempt_with_labels(hits_accumulated_limit, 6)

    for function in (break_in_loop, break_in_try, break_in_generator, no_tensor_operations):
        attempt(function, batch)
    attempt(no_tensors, 1)

    attempt(before_reset, batch)
    torch._dynamo.reset()
    attempt(after_reset, batch)
    attempt(after_reset, batch.double())
    attempt(before_reset, batch)


def fail_in_inductor():
    with broken_lowering(torch.ops.aten.erf.default):
        attempt(lowering_fails, torch.ones(4))
    attempt_backward(backward_backend_raises)
    # The cosine is the sine's derivative, so only the backward graph needs it.
    with broken_lowering(torch.ops.aten.cos.default):
        attempt_backward(backward_lowering_fails)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--inductor", action="store_true", help="fail in lowering and backward compiles instead"
    )
    if parser.parse_args().inductor:
        fail_in_inductor()
    else:
        fail_in_dynamo()


if __name__ == "__main__":
    main()
