"""Train a two-tower recommender on made-up click histories."""

from collections import Counter

import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

USERS = 50
ITEMS = 80


class TwoTower(nn.Module):
    def __init__(self, width=16):
        super().__init__()
        self.users = nn.Embedding(USERS, width)
        self.items = nn.Embedding(ITEMS, width, padding_idx=0)
        self.tower = nn.Sequential(nn.Linear(2 * width, 32), nn.ReLU(), nn.Linear(32, width))
        self.impressions = Counter()

    def forward(self, users, history, candidates, clicks):
        mask = (history != 0).unsqueeze(-1)
        taste = (self.items(history) * mask).sum(1) / mask.sum(1).clamp(min=1)
        query = self.tower(torch.cat([self.users(users), taste], dim=-1))
        scores = (query * self.items(candidates)).sum(-1)
        self.impressions.update(candidates.tolist())
        loss = binary_cross_entropy_with_logits(scores, clicks)
        shown = torch.unique(candidates)
        return loss + 1e-3 * self.items(shown).square().sum(-1).mean()


def make_batch(longest, size=16):
    users = torch.randint(USERS, (size,))
    history = torch.randint(1, ITEMS, (size, longest))
    lengths = torch.randint(1, longest + 1, (size, 1))
    history[torch.arange(longest) >= lengths] = 0
    candidates = torch.randint(1, ITEMS, (size,))
    clicks = (users % 2 == candidates % 2).float()
    return users, history, candidates, clicks


def main():
    torch.manual_seed(5)
    model = TwoTower()
    optimizer = torch.optim.Adagrad(model.parameters(), lr=0.05)
    compiled = torch.compile(model, backend="aot_eager")
    for step, longest in enumerate([6, 9, 5, 12, 7]):
        loss = compiled(*make_batch(longest))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        print(f"step {step} loss {loss.item():.4f}")
    print("most shown", model.impressions.most_common(3))


if __name__ == "__main__":
    main()
