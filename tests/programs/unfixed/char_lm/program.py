"""Train a character-level language model on a short text, with a growing context."""

import math

import torch
import torch.nn.functional as F  # noqa: N812
from torch import nn

TEXT = "the ferry leaves at dawn and the gulls follow it out past the harbour wall. " * 20
ALPHABET = sorted(set(TEXT))
DATA = torch.tensor([ALPHABET.index(char) for char in TEXT])


class CharModel(nn.Module):
    def __init__(self, vocab, width=32, max_context=32):
        super().__init__()
        self.tokens = nn.Embedding(vocab, width)
        self.positions = nn.Embedding(max_context, width)
        self.qkv = nn.Linear(width, 3 * width)
        self.mlp = nn.Sequential(nn.Linear(width, 64), nn.GELU(), nn.Linear(64, width))
        self.norm = nn.LayerNorm(width)
        self.head = nn.Linear(width, vocab)
        self.tokens_seen = 0

    def forward(self, inputs, targets):
        self.tokens_seen += inputs.numel()
        x = self.tokens(inputs) + self.positions(torch.arange(inputs.size(1)))
        q, k, v = self.qkv(x).chunk(3, dim=-1)
        x = x + F.scaled_dot_product_attention(q, k, v, is_causal=True)
        x = x + self.mlp(self.norm(x))
        logits = self.head(x)
        loss = F.cross_entropy(logits.flatten(0, 1), targets.flatten())
        if torch.isnan(loss):
            raise RuntimeError("the loss is NaN")
        return loss + 1e-4 * logits.logsumexp(-1).square().mean()


def get_batch(context, batch_size=8):
    starts = torch.randint(len(DATA) - context - 1, (batch_size,))
    inputs = torch.stack([DATA[start : start + context] for start in starts])
    targets = torch.stack([DATA[start + 1 : start + context + 1] for start in starts])
    return inputs, targets


def main():
    torch.manual_seed(0)
    model = CharModel(len(ALPHABET))
    optimizer = torch.optim.AdamW(model.parameters(), lr=3e-3)
    compiled = torch.compile(model, backend="aot_eager")
    for step in range(6):
        context = 16 if step < 3 else 24
        loss = compiled(*get_batch(context))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        print(f"step {step} loss {loss.item():.4f} bits {loss.item() / math.log(2):.2f}")
    print("tokens seen", model.tokens_seen)


if __name__ == "__main__":
    main()
