"""Train a small GAN to imitate points on a ring."""

import math

import torch
from torch import nn
from torch.nn.functional import softplus


def mlp(inputs, outputs):
    return nn.Sequential(nn.Linear(inputs, 32), nn.LeakyReLU(0.2), nn.Linear(32, outputs))


def ring(count):
    angles = 2 * math.pi * torch.rand(count)
    return torch.stack([angles.cos(), angles.sin()], dim=1) + 0.05 * torch.randn(count, 2)


class Gan(nn.Module):
    def __init__(self):
        super().__init__()
        self.generator = mlp(8, 2)
        self.critic = mlp(2, 1)
        self.recent_fakes = []

    def critic_loss(self, real, latent):
        fake = self.generator(latent).detach()
        self.recent_fakes.append(fake[:4])
        replayed = torch.cat([fake, *self.recent_fakes])
        return softplus(-self.critic(real)).mean() + softplus(self.critic(replayed)).mean()

    def generator_loss(self, latent):
        fake = self.generator(latent)
        spread = fake.std(dim=0).mean()
        print(f"  spread of the fakes {spread:.4f}")
        return softplus(-self.critic(fake)).mean() - 0.1 * spread


def update(optimizer, loss):
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()


def main():
    torch.manual_seed(3)
    gan = Gan()
    critic_optimizer = torch.optim.Adam(gan.critic.parameters(), lr=2e-3, betas=(0.5, 0.999))
    generator_optimizer = torch.optim.Adam(gan.generator.parameters(), lr=2e-3)
    critic_loss = torch.compile(gan.critic_loss, backend="aot_eager")
    generator_loss = torch.compile(gan.generator_loss, backend="aot_eager")
    for step in range(5):
        d_loss = critic_loss(ring(32), torch.randn(32, 8))
        update(critic_optimizer, d_loss)
        g_loss = generator_loss(torch.randn(32, 8))
        update(generator_optimizer, g_loss)
        print(f"step {step} critic {d_loss.item():.4f} generator {g_loss.item():.4f}")


if __name__ == "__main__":
    main()
