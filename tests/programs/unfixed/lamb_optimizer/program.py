"""Fit a small network with a hand-written LAMB optimizer whose update is compiled."""

import torch
from torch import nn


@torch.compile(backend="aot_eager")
def lamb_update(param, grad, state, lr, beta1, beta2, weight_decay):
    state["step"] += 1
    state["mean"].lerp_(grad, 1 - beta1)
    state["square"].lerp_(grad * grad, 1 - beta2)
    mean = state["mean"] / (1 - beta1 ** state["step"])
    square = state["square"] / (1 - beta2 ** state["step"])
    update = mean / (square.sqrt() + 1e-6) + weight_decay * param
    weight_norm = param.norm()
    trust = weight_norm / update.norm() if weight_norm > 0 else 1.0
    param.sub_(lr * trust * update)


class Lamb(torch.optim.Optimizer):
    def __init__(self, params, lr=2e-2, betas=(0.9, 0.999), weight_decay=0.01):
        super().__init__(params, {"lr": lr, "betas": betas, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self):
        for group in self.param_groups:
            for param in group["params"]:
                if param.grad is None:
                    continue
                state = self.state[param]
                if not state:
                    state["step"] = 0
                    state["mean"] = torch.zeros_like(param)
                    state["square"] = torch.zeros_like(param)
                lamb_update(
                    param, param.grad, state, group["lr"], *group["betas"], group["weight_decay"]
                )


def main():
    torch.manual_seed(8)
    inputs = torch.randn(64, 10)
    targets = torch.sin(inputs[:, :2]) + inputs[:, 2:4]
    model = nn.Sequential(nn.Linear(10, 24), nn.Tanh(), nn.Linear(24, 2, bias=False))
    optimizer = Lamb(model.parameters())
    for step in range(6):
        loss = nn.functional.mse_loss(model(inputs), targets)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        print(f"step {step} loss {loss.item():.4f}")


if __name__ == "__main__":
    main()
