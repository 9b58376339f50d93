"""Fit a regression model with missing inputs on two ranks with DistributedDataParallel."""

import torch
import torch.distributed as dist
from torch import nn
from torch.nn.parallel import DistributedDataParallel


class Regressor(nn.Module):
    def __init__(self, features=8, width=32, warmup=4):
        super().__init__()
        self.stem = nn.Linear(features, width)
        self.residual = nn.Sequential(nn.Linear(width, width), nn.ReLU())
        self.head = nn.Linear(width, 1)
        self.warmup = warmup
        self.steps = 0
        self.peak_activation = 0.0

    def forward(self, x):
        if x.isnan().any():
            x = torch.nan_to_num(x, nan=0.0)
        self.steps += 1
        gate = min(1.0, self.steps / self.warmup)
        hidden = self.stem(x).relu()
        hidden = hidden + gate * self.residual(hidden)
        self.peak_activation = max(self.peak_activation, hidden.max().item())
        return self.head(hidden).squeeze(1)


def make_batch(generator, size=32):
    x = torch.randn(size, 8, generator=generator)
    y = x @ torch.linspace(-1, 1, 8) + 0.1 * torch.randn(size, generator=generator)
    x[torch.rand(x.shape, generator=generator) < 0.02] = float("nan")
    return x, y


def main():
    dist.init_process_group("gloo")
    rank = dist.get_rank()
    torch.manual_seed(11)
    generator = torch.Generator().manual_seed(100 + rank)
    regressor = Regressor()
    model = torch.compile(DistributedDataParallel(regressor), backend="aot_eager")
    optimizer = torch.optim.SGD(model.parameters(), lr=0.05)
    for step in range(5):
        x, y = make_batch(generator)
        loss = nn.functional.mse_loss(model(x), y)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        mean_loss = loss.detach() / dist.get_world_size()
        dist.all_reduce(mean_loss)
        if rank == 0:
            print(f"step {step} loss {mean_loss.item():.4f}")
    if rank == 0:
        print(f"peak activation {regressor.peak_activation:.4f}")
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
