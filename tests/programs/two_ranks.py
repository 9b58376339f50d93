"""For torchrun: every rank compiles a function with one graph break."""

import torch
import torch.distributed as dist


@torch.compile(backend="eager")
def step(inputs):
    doubled = inputs * 2
    print("rank", dist.get_rank())
    return doubled + 1


dist.init_process_group("gloo")
step(torch.ones(3))
dist.destroy_process_group()
