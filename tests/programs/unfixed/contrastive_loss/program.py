"""Learn embeddings from two noisy views of each sample with a contrastive loss."""

import time

import torch
from torch import nn
from torch.nn.functional import cross_entropy, normalize


class AverageMeter:
    def __init__(self):
        self.total = 0.0
        self.count = 0

    def update(self, value):
        self.total += float(value)
        self.count += 1

    @property
    def average(self):
        return self.total / max(self.count, 1)


class Contrastive(nn.Module):
    def __init__(self, temperature=0.2, margin=0.3):
        super().__init__()
        self.encoder = nn.Sequential(nn.Linear(12, 32), nn.ReLU(), nn.Linear(32, 8))
        self.temperature = temperature
        self.margin = margin
        self.accuracy = AverageMeter()
        self.last_batch_at = None

    def forward(self, first, second):
        a = normalize(self.encoder(first), dim=1)
        b = normalize(self.encoder(second), dim=1)
        self.last_batch_at = time.time()
        similarity = a @ b.T
        labels = torch.arange(len(a))
        loss = cross_entropy(similarity / self.temperature, labels)
        self.accuracy.update((similarity.argmax(dim=1) == labels).float().mean())
        negatives = similarity - 2 * torch.eye(len(a))
        hard = negatives[negatives > self.margin]
        if len(hard) > 0:
            loss = loss + 0.5 * (hard - self.margin).mean()
        return loss


def main():
    torch.manual_seed(9)
    model = Contrastive()
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)
    compiled = torch.compile(model, backend="aot_eager")
    for step in range(6):
        samples = torch.randn(24, 12)
        first, second = (samples + 0.3 * torch.randn_like(samples) for _ in range(2))
        loss = compiled(first, second)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        print(f"step {step} loss {loss.item():.4f}")
    print(f"mean accuracy {model.accuracy.average:.4f}")


if __name__ == "__main__":
    main()
