"""A draft export with one issue of each type. Run it with TORCH_DTRACE=dir."""

import torch
from torch.export import Dim, draft_export


@torch.library.custom_op("demo::smooth", mutates_args=())
def smooth(x: torch.Tensor) -> torch.Tensor:
    return x / 2


@torch.library.custom_op("demo::flip", mutates_args=())
def flip(x: torch.Tensor) -> torch.Tensor:
    return x.t().contiguous()


@flip.register_fake
def _(x):
    return torch.empty_like(x)


class Model(torch.nn.Module):
    def forward(self, rows, table, counts):
        total = rows * 2 if rows.shape[0] == 3 else rows
        for count in counts:
            half = count.item() // 2
            if half + 1 > 2:
                total = total + 1
        smoothed = smooth(table)
        return total, smoothed, flip(table)


if __name__ == "__main__":
    inputs = torch.ones(3, 2), torch.ones(4, 5), torch.tensor([6, 8])
    draft_export(Model(), inputs, dynamic_shapes=({0: Dim("batch")}, None, None))
