"""Update an actor-critic policy with PPO on a made-up batch of rollouts."""

import torch
from torch import nn
from torch.distributions import Categorical

TARGET_KL = 0.002
stats = {}


class Agent(nn.Module):
    def __init__(self, features=6, actions=4):
        super().__init__()
        self.trunk = nn.Sequential(nn.Linear(features, 32), nn.Tanh())
        self.actor = nn.Linear(32, actions)
        self.critic = nn.Linear(32, 1)

    def forward(self, observations):
        hidden = self.trunk(observations)
        return Categorical(logits=self.actor(hidden)), self.critic(hidden).squeeze(-1)


@torch.compile(backend="aot_eager")
def ppo_loss(agent, observations, actions, old_log_probs, returns, clip):
    policy, values = agent(observations)
    log_ratio = policy.log_prob(actions) - old_log_probs
    ratio = log_ratio.exp()
    advantages = returns - values.detach()
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    clipped = ratio.clamp(1 - clip, 1 + clip)
    loss = -torch.min(ratio * advantages, clipped * advantages).mean()
    kl = (ratio - 1 - log_ratio).mean()
    stats["kl"] = kl.item()
    if kl > TARGET_KL:
        loss = loss + 2.0 * kl
    return loss + 0.5 * (values - returns).square().mean() - 0.01 * policy.entropy().mean()


def main():
    torch.manual_seed(2)
    agent = Agent()
    optimizer = torch.optim.Adam(agent.parameters(), lr=1e-2)
    observations = torch.randn(64, 6)
    with torch.no_grad():
        policy, _ = agent(observations)
        actions = policy.sample()
        old_log_probs = policy.log_prob(actions)
    returns = observations[:, 0] * (actions - 1.5) + 0.1 * torch.randn(64)
    epochs = 6
    for epoch in range(epochs):
        clip = 0.2 * (1 - epoch / epochs)
        loss = ppo_loss(agent, observations, actions, old_log_probs, returns, clip)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        print(f"epoch {epoch} loss {loss.item():.4f} kl {stats['kl']:.4f}")


if __name__ == "__main__":
    main()
