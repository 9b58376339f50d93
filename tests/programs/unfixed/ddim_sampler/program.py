"""Draw two-dimensional samples from a small diffusion model with guided DDIM."""

import numpy as np
import torch
from torch import nn

TRAIN_STEPS = 100


class Denoiser(nn.Module):
    def __init__(self, width=32, classes=3):
        super().__init__()
        self.labels = nn.Embedding(classes + 1, width)
        self.project = nn.Linear(2, width)
        self.body = nn.Sequential(nn.Linear(width, width), nn.SiLU(), nn.Linear(width, 2))
        self.register_buffer("freqs", torch.logspace(0, -3, width // 2))

    def forward(self, x, t, labels):
        angles = t[:, None] * self.freqs
        time = torch.cat([angles.sin(), angles.cos()], dim=-1)
        return self.body(self.project(x) + time + self.labels(labels))


class Sampler:
    def __init__(self, model, guidance=2.0):
        self.model = model
        self.guidance = guidance
        betas = np.linspace(1e-4, 0.02, TRAIN_STEPS)
        self.alphas = np.cumprod(1 - betas).tolist()

    def step(self, x, labels, t, t_prev):
        alpha = self.alphas[t]
        alpha_prev = self.alphas[t_prev]
        times = torch.full((len(x),), t, dtype=torch.float32)
        guided = self.model(x, times, labels)
        plain = self.model(x, times, torch.zeros_like(labels))
        noise = plain + self.guidance * (guided - plain)
        clean = (x - (1 - alpha) ** 0.5 * noise) / alpha**0.5
        limit = np.percentile(clean.abs().numpy(), 95).item()
        clean = clean.clamp(-limit, limit)
        return alpha_prev**0.5 * clean + (1 - alpha_prev) ** 0.5 * noise


@torch.no_grad()
def main():
    torch.manual_seed(1)
    sampler = Sampler(Denoiser().eval())
    step = torch.compile(sampler.step, backend="aot_eager")
    x = torch.randn(32, 2)
    labels = torch.randint(1, 4, (32,))
    schedule = list(range(90, -1, -15))
    for index in range(len(schedule) - 1):
        x = step(x, labels, schedule[index], schedule[index + 1])
        print(f"t {schedule[index]} mean {x.mean():.4f} std {x.std():.4f}")


if __name__ == "__main__":
    main()
