"""Generate tokens greedily from a tiny decoder with a key-value cache."""

import torch
from torch import nn

VOCAB = 40
END = 0


class Decoder(nn.Module):
    def __init__(self, width=32):
        super().__init__()
        self.tokens = nn.Embedding(VOCAB, width)
        self.positions = nn.Embedding(64, width)
        self.qkv = nn.Linear(width, 3 * width)
        self.mlp = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width), nn.GELU())
        self.head = nn.Linear(width, VOCAB)

    def forward(self, tokens, keys, values):
        positions = keys.size(1) + torch.arange(tokens.size(1))
        x = self.tokens(tokens) + self.positions(positions)
        q, k, v = self.qkv(x).chunk(3, dim=-1)
        keys = torch.cat([keys, k], dim=1)
        values = torch.cat([values, v], dim=1)
        x = x[:, -1:] + nn.functional.scaled_dot_product_attention(q[:, -1:], keys, values)
        return self.head(x + self.mlp(x))[:, 0], keys, values


@torch.compile(backend="aot_eager")
def decode_step(model, token, keys, values, generated, penalty=1.5):
    logits, keys, values = model(token, keys, values)
    for previous in generated[-4:]:
        logits[:, previous] -= penalty
    log_prob, token = logits.log_softmax(-1).max(dim=-1, keepdim=True)
    if token == END:
        return None, log_prob, keys, values
    return token, log_prob, keys, values


@torch.no_grad()
def generate(model, prompt, limit=6):
    empty = torch.zeros(1, 0, 32)
    _, keys, values = model(torch.tensor([prompt[:-1]]), empty, empty)
    token = torch.tensor([prompt[-1:]])
    generated = []
    score = 0.0
    for _ in range(limit):
        token, log_prob, keys, values = decode_step(model, token, keys, values, generated)
        score += log_prob.item()
        if token is None:
            break
        generated.append(token.item())
    return generated, score


def main():
    torch.manual_seed(10)
    model = Decoder().eval()
    for prompt in ([5, 9, 21, 3], [17, 2, 30, 8, 11, 4]):
        generated, score = generate(model, prompt)
        print(f"{prompt} -> {generated} score {score:.4f}")


if __name__ == "__main__":
    main()
