"""Calls ops outside a compiled function that breaks once and recompiles once."""

import torch


@torch.compile(backend="aot_eager")
def step(x):
    y = x.sin()
    print("rows", y.size(0))
    return (y * 2).sum()


for rows in (2, 3, 3):
    step(torch.ones(rows * 4).view(rows, 4))
