"""Writes CommDebugMode's dumps, and its own counts, for several ways to shard one model.

Run it on four ranks: torchrun --nproc-per-node 4 sharded_models.py FOLDER [PLAN...]
"""

import json
import sys
from pathlib import Path

import torch
import torch.distributed as dist
from torch import nn
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.fsdp import fully_shard
from torch.distributed.tensor import DTensor, Partial, Replicate, Shard, distribute_tensor
from torch.distributed.tensor.debug import CommDebugMode
from torch.distributed.tensor.parallel import ColwiseParallel, RowwiseParallel, parallelize_module
from torch.utils.checkpoint import checkpoint

WIDTH = 8
LAYERS = 6
ODD_LAYER = 3


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.up = nn.Linear(WIDTH, 4 * WIDTH)
        self.down = nn.Linear(4 * WIDTH, WIDTH)

    def forward(self, x):
        return x + self.down(self.up(self.norm(x)).relu()).tanh()


class Model(nn.Module):
    def __init__(self, checkpointed=False):
        super().__init__()
        self.checkpointed = checkpointed
        self.embed = nn.Linear(WIDTH, WIDTH)
        self.layers = nn.ModuleList(Block() for _ in range(LAYERS))
        self.head = nn.Linear(WIDTH, WIDTH)

    def forward(self, x):
        x = self.embed(x)
        for layer in self.layers:
            x = checkpoint(layer, x, use_reentrant=False) if self.checkpointed else layer(x)
        return self.head(x)


class Mixer(nn.Module):
    """Leaves it to DTensor to make the placements of its operands fit."""

    def __init__(self, mesh):
        super().__init__()
        self.mesh = mesh
        self.weight = nn.Parameter(distribute_tensor(torch.ones(WIDTH, WIDTH), mesh, [Shard(0)]))

    def forward(self, x):
        columns = DTensor.from_local(x.chunk(self.mesh.size(), 1)[0], self.mesh, [Shard(1)])
        product = columns @ self.weight
        assert product.placements == (Partial(),)
        return product.relu().redistribute(placements=[Replicate()]).to_local()


def split_layers(model, mesh, odd_layer=None):
    for number, layer in enumerate(model.layers):
        plan = {"up": ColwiseParallel(), "down": RowwiseParallel()}
        if number == odd_layer:
            plan = {name: ColwiseParallel(output_layouts=Replicate()) for name in plan}
        parallelize_module(layer, mesh, plan)
    return model


def shard_layers(model, mesh):
    for layer in model.layers:
        fully_shard(layer, mesh=mesh)
    return fully_shard(model, mesh=mesh)


def plans():
    line = init_device_mesh("cpu", (4,))
    square = init_device_mesh("cpu", (2, 2), mesh_dim_names=("dp", "tp"))
    return {
        "tensor_parallel": lambda: split_layers(Model(), line),
        "odd_layer": lambda: split_layers(Model(), line, ODD_LAYER),
        "checkpointed": lambda: split_layers(Model(checkpointed=True), line),
        "fsdp2": lambda: shard_layers(Model(), line),
        "mesh_2d": lambda: shard_layers(split_layers(Model(), square["tp"]), square["dp"]),
        "implicit": lambda: Mixer(line),
    }


def by_name(counts):
    return {str(op): count for op, count in counts.items()}


def write(mode, folder):
    folder.mkdir(parents=True)
    for level in range(4):
        mode.generate_json_dump(str(folder / f"noise_{level}.json"), noise_level=level)
        table = mode.generate_comm_debug_tracing_table(noise_level=level)
        (folder / f"noise_{level}.txt").write_text(table)
    counts = {
        "comm_counts": by_name(mode.get_comm_counts()),
        "module_counts": {
            module: {name: by_name(counts) for name, counts in passes.items()}
            for module, passes in mode.comm_module_counts.items()
        },
    }
    (folder / "expected.json").write_text(json.dumps({"ranks": {"0": counts}}))


dist.init_process_group("gloo")
for name, make_model in plans().items():
    if sys.argv[2:] and name not in sys.argv[2:]:
        continue
    model = make_model()
    with CommDebugMode() as mode:
        # A second step makes PyTorch list every module again.
        for _ in range(2 if name == "tensor_parallel" else 1):
            model(torch.ones(4, WIDTH, requires_grad=True)).sum().backward()
    if dist.get_rank() == 0:
        write(mode, Path(sys.argv[1], name))
dist.destroy_process_group()
