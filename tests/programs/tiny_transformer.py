"""Two training steps of a small attention model on lazy tensors."""

import torch
import torch._lazy.ts_backend
from torch import nn


class Attention(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.heads = heads
        self.projections = nn.ModuleList(nn.Linear(width, width) for _ in range(3))

    def forward(self, x):
        batch, length, width = x.shape
        split = (batch, length, self.heads, -1)
        query, key, value = [each(x).view(split).transpose(1, 2) for each in self.projections]
        scores = query @ key.transpose(-2, -1) / key.size(-1) ** 0.5
        return (scores.softmax(-1) @ value).transpose(1, 2).reshape(batch, length, width)


class Model(nn.Module):
    def __init__(self, words=32, width=16):
        super().__init__()
        self.embed = nn.Embedding(words, width)
        self.norm = nn.LayerNorm(width)
        self.attention = Attention(width, heads=2)
        self.head = nn.Linear(width, words)

    def forward(self, tokens):
        x = self.embed(tokens)
        x = x + self.attention(self.norm(x))
        return self.head(x)


def train_step(model, optimizer, tokens):
    logits = model(tokens)
    loss = nn.functional.cross_entropy(logits.flatten(0, 1), tokens.flatten())
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    torch._lazy.mark_step()
    return loss.item()


torch._lazy.ts_backend.init()
torch.manual_seed(0)
model = Model().to("lazy")
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for length in (6, 8):
    print(train_step(model, optimizer, torch.randint(32, (2, length)).to("lazy")))
