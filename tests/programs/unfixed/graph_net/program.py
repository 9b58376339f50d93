"""Predict a property of small random graphs with a message-passing network."""

from dataclasses import dataclass

import torch
from torch import nn


@dataclass
class Graphs:
    nodes: torch.Tensor
    edges: torch.Tensor
    membership: torch.Tensor
    targets: torch.Tensor


class GraphNet(nn.Module):
    def __init__(self, features=5, width=16):
        super().__init__()
        self.encode = nn.Linear(features, width)
        self.messages = nn.ModuleList(nn.Linear(width, width) for _ in range(2))
        self.readout = nn.Linear(width, 1)

    def forward(self, graphs):
        source, target = graphs.edges
        x = self.encode(graphs.nodes)
        degree = torch.bincount(target, minlength=len(x)).clamp(min=1).unsqueeze(1)
        for message in self.messages:
            incoming = torch.zeros_like(x).index_add(0, target, message(x)[source])
            x = torch.relu(x + incoming / degree)
        count = int(graphs.membership.max()) + 1
        pooled = x.new_zeros(count, x.size(1)).index_add(0, graphs.membership, x)
        return self.readout(pooled).squeeze(1)


def random_graphs(count=4):
    sizes = torch.randint(4, 10, (count,))
    membership = torch.arange(count).repeat_interleave(sizes)
    same_graph = membership[:, None] == membership[None, :]
    edges = (same_graph & (torch.rand(same_graph.shape) < 0.4)).nonzero().T.contiguous()
    targets = torch.bincount(membership[edges[0]], minlength=count) / sizes
    return Graphs(torch.randn(len(membership), 5), edges, membership, targets)


def main():
    torch.manual_seed(6)
    model = GraphNet()
    optimizer = torch.optim.Adam(model.parameters(), lr=5e-3)
    model = torch.compile(model, backend="aot_eager")
    for step in range(5):
        graphs = random_graphs()
        loss = nn.functional.smooth_l1_loss(model(graphs), graphs.targets)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        print(f"step {step} loss {loss.item():.4f}")


if __name__ == "__main__":
    main()
