"""A graph that DDP splits at its buckets. Run it with TORCH_TRACE=dir."""

import tempfile

import torch
import torch.distributed as dist


class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = torch.nn.Sequential(*(torch.nn.Linear(600, 600) for _ in range(3)))

    def forward(self, x):
        return self.layers(x).relu()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        dist.init_process_group("gloo", f"file://{folder}/store", rank=0, world_size=1)
        model = torch.nn.parallel.DistributedDataParallel(Model(), bucket_cap_mb=1)
        torch.compile(model, backend="aot_eager")(torch.ones(2, 600))
        dist.destroy_process_group()
