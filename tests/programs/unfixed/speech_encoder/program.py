"""Train a convolutional speech encoder with CTC on made-up spectrograms."""

import numpy as np
import torch
from augment import mask_channels, normalize
from torch import nn

MELS = 20
LETTERS = 12


class Encoder(nn.Module):
    def __init__(self, width=24):
        super().__init__()
        self.subsample = nn.Conv1d(MELS, width, 3, stride=2, padding=1)
        self.context = nn.Conv1d(width, width, 5, padding=2, groups=width)
        self.head = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, LETTERS))
        self.rng = np.random.default_rng(7)

    def forward(self, features):
        features = normalize(features)
        if self.training:
            features = mask_channels(features, self.rng)
        x = self.subsample(features.transpose(1, 2)).relu()
        x = x + self.context(x).relu()
        return self.head(x.transpose(1, 2)).log_softmax(-1)


def utterances(frames, count=4):
    return 2 * torch.randn(count, frames, MELS) - 4, torch.randint(1, LETTERS, (count, 5))


def main():
    torch.manual_seed(7)
    encoder = Encoder()
    optimizer = torch.optim.Adam(encoder.parameters(), lr=5e-3)
    criterion = nn.CTCLoss()
    encoder = torch.compile(encoder, backend="aot_eager")
    for step, frames in enumerate([40, 56, 48, 64]):
        features, text = utterances(frames)
        log_probs = encoder(features).transpose(0, 1)
        loss = criterion(log_probs, text, [len(log_probs)] * len(text), [5] * len(text))
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(encoder.parameters(), 5.0)
        optimizer.step()
        print(f"step {step} frames {frames} loss {loss.item():.4f}")


if __name__ == "__main__":
    main()
