"""Trains a small GPT on batches of varying length, with slips that real training scripts have."""

import sys

import torch
from torch import nn
from torch.nn.functional import cross_entropy, gelu, scaled_dot_product_attention

VOCABULARY, WIDTH, HEADS, LAYERS, CONTEXT = 256, 64, 4, 3, 64


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.attention_norm, self.mlp_norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.qkv, self.projection = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.up, self.down = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)

    def attend(self, hidden):
        heads = self.qkv(hidden).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        mixed = scaled_dot_product_attention(*heads.unbind(), is_causal=True)
        return self.projection(mixed.transpose(1, 2).flatten(2))

    def forward(self, hidden):
        hidden = hidden + self.attend(self.attention_norm(hidden))
        if hidden.abs().max() > 1e4:
            hidden = hidden.clamp(-1e4, 1e4)
        return hidden + self.down(gelu(self.up(self.mlp_norm(hidden))))


class GPT(nn.Module):
    def __init__(self):
        super().__init__()
        self.tokens, self.positions = nn.Embedding(VOCABULARY, WIDTH), nn.Embedding(CONTEXT, WIDTH)
        self.blocks = nn.ModuleList(Block() for _ in range(LAYERS))
        self.norm, self.head = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, VOCABULARY)

    def forward(self, ids):
        hidden = self.tokens(ids) + self.positions(torch.arange(ids.shape[1]))
        for block in self.blocks:
            hidden = block(hidden)
        return self.head(self.norm(hidden))


def loss_of(logits, targets, history):
    loss = cross_entropy(logits.flatten(0, 1), targets.flatten())
    history.append(loss.item())
    return loss + 1e-4 * logits.logsumexp(-1).square().mean()


def main():
    torch.manual_seed(0)
    model = torch.compile(GPT(), fullgraph="--fullgraph" in sys.argv)
    criterion, history = torch.compile(loss_of), []
    optimizer = torch.optim.AdamW(model.parameters())
    for length in (33, 33, 49, 41):
        batch = torch.randint(VOCABULARY, (8, length))
        criterion(model(batch[:, :-1]), batch[:, 1:], history).backward()
        optimizer.step()
        optimizer.zero_grad()
    print(history)


main()
