"""Small programs that make the TORCH_LOGS options print. record_option_samples.py runs them."""

import torch
import torch.distributed as dist
import torch.distributed.fsdp
from torch import nn
from torch._inductor import config as inductor_config


def energy(x):
    y = torch.sin(x) * 2
    return y.sum(dim=1)


def shares(x):
    y = x.exp()
    return y / y.sum(dim=1, keepdim=True)


def clipped(x):
    if x.sum() > 0:
        return x.relu()
    return x


def scaled(x, factor):
    return x * factor


class TwoLayers(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(512, 512)
        self.second = nn.Linear(512, 512)

    def forward(self, x):
        return self.second(self.first(x))


def traced() -> None:
    torch.compile(energy, backend="eager")(torch.ones(4, 8))


def lowered() -> None:
    torch.compile(energy)(torch.ones(4, 8))


def fused() -> None:
    torch.compile(shares)(torch.ones(4, 8))


def trained() -> None:
    torch.compile(energy, backend="aot_eager")(torch.ones(4, 8, requires_grad=True))


def broken() -> None:
    torch.compile(clipped, backend="eager")(torch.ones(4))


def resized() -> None:
    compiled = torch.compile(energy, backend="eager")
    compiled(torch.ones(4, 8))
    compiled(torch.ones(6, 8))


def specialized() -> None:
    torch.compile(lambda x: x + torch.ones(6), backend="eager", dynamic=True)(torch.ones(6))


def aliased() -> None:
    def update(a, b):
        a.add_(1)
        return a + b

    base = torch.ones(8)
    torch.compile(update, backend="aot_eager", dynamic=True)(base[:4], base[2:6])


def changed_twice() -> None:
    compiled = torch.compile(scaled, backend="eager")
    compiled(torch.ones(4), 2)
    compiled(torch.ones(6), 3)


def mutating() -> None:
    history = []

    def remember(x):
        history.append(x + 1)

    torch.compile(remember, backend="eager")(torch.ones(4))


def printing() -> None:
    def noisy(x):
        torch.ops.aten._print("step")
        return x + 1

    with torch._functorch.config.patch(unlift_effect_tokens=True):
        torch.compile(noisy, backend="aot_eager")(torch.ones(4))


def backward() -> None:
    energy(torch.ones(4, 8, requires_grad=True)).sum().backward()


def compiled_backward() -> None:
    with torch._dynamo.compiled_autograd._enable(torch.compile(backend="eager")):
        backward()


def exported() -> None:
    batch = torch.export.Dim("batch")
    torch.export.export(nn.Linear(8, 2), (torch.ones(4, 8),), dynamic_shapes=({0: batch},))


def layered() -> None:
    torch.compile(nn.Linear(8, 2), backend="aot_eager")(torch.ones(4, 8))


def pooled() -> None:
    from torch._inductor import async_compile

    with inductor_config.patch(compile_threads=2):
        async_compile.AsyncCompile.process_pool()
    async_compile.shutdown_compile_workers()


def chunked() -> None:
    def loss(x, weight):
        return (x @ weight).softmax(dim=1).sum()

    with inductor_config.patch({"auto_chunker.enable": True}):
        torch.compile(loss)(torch.ones(4, 8), torch.ones(8, 2, requires_grad=True))


def falling_back() -> None:
    torch.compile(lambda x: torch.linalg.inv(x))(torch.eye(4))


def repeated() -> None:
    @torch.compiler.nested_compile_region
    def block(x):
        return x.sin() + 1

    torch.compile(lambda x: block(block(x)), backend="aot_eager")(torch.ones(4))


def duplicated() -> None:
    with torch._dynamo.config.patch(use_graph_deduplication=True):
        twice = torch.compile(lambda a, b: energy(a) + energy(b), backend="eager")
        twice(torch.ones(4, 8), torch.ones(4, 8))


def transposed() -> None:
    def both(x):
        y = x.sin()
        return y, y.t().contiguous()

    with inductor_config.patch(loop_ordering_after_fusion=True):
        torch.compile(both)(torch.ones(4, 8))


def cached() -> None:
    from torch._inductor.remote_cache import dump_cache_stats

    lowered()
    dump_cache_stats()  # as PyTorch does at exit


def scattered() -> None:
    def count(index):
        return torch.zeros(4).index_put([index], torch.ones(8192), accumulate=True)

    with inductor_config.patch(partitioned_scatter_enabled=True):
        torch.compile(count)(torch.zeros(8192, dtype=torch.long))


def join_group() -> None:
    if not dist.is_initialized():
        dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)


def grouped() -> None:
    join_group()
    dist.new_group([0])


def replicated() -> None:
    join_group()
    model = nn.parallel.DistributedDataParallel(TwoLayers(), bucket_cap_mb=1)
    torch.compile(model, backend="aot_eager")(torch.ones(4, 512))


def sharded() -> None:
    join_group()
    model = nn.Linear(8, 2)
    dist.fsdp.fully_shard(model, mesh=dist.init_device_mesh("cpu", (1,)))
    model(torch.ones(4, 8)).sum().backward()


def distributed_tensor() -> None:
    from torch.distributed.tensor import Shard, distribute_tensor

    join_group()
    x = distribute_tensor(torch.ones(4, 8), dist.init_device_mesh("cpu", (1,)), [Shard(0)])
    torch.compile(energy, backend="aot_eager")(x).full_tensor()


def pipelined() -> None:
    from torch.distributed.pipelining import PipelineStage, ScheduleGPipe

    join_group()
    stage = PipelineStage(nn.Linear(8, 2), 0, 1, torch.device("cpu"))
    ScheduleGPipe(stage, n_microbatches=2).step(torch.ones(4, 8))
