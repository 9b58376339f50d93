"""Trains a small classifier, with the slips that commonly make torch.compile slow."""

import torch
from torch import nn

FEATURES, HIDDEN, CLASSES = 32, 64, 10
WARMUP_STEPS = 20


class Classifier(nn.Module):
    def __init__(self):
        super().__init__()
        self.encoder = nn.Linear(FEATURES, HIDDEN)
        self.head = nn.Linear(HIDDEN, CLASSES)

    def forward(self, inputs):
        hidden = torch.relu(self.encoder(inputs))
        if hidden.isnan().any():
            hidden = torch.nan_to_num(hidden)
        return self.head(hidden)


@torch.compile
def smoothed_loss(logits, labels, step):
    smoothing = 0.1 * step / WARMUP_STEPS
    log_probabilities = logits.log_softmax(dim=1)
    likelihood = log_probabilities.gather(1, labels[:, None]).mean()
    return -(1 - smoothing) * likelihood - smoothing * log_probabilities.mean()


@torch.compile(dynamic=True)
def record_norm(norms, name, gradient):
    norms[name] = gradient.norm()


@torch.compile(dynamic=True)
def accuracy(logits, labels):
    hits = logits.argmax(dim=1) == labels
    correct = sum(hits[row] for row in range(len(hits)))
    return correct.item() / len(hits)


def batches(sizes):
    for size in sizes:
        inputs = torch.randn(size, FEATURES)
        yield inputs, inputs[:, :CLASSES].argmax(dim=1)


def main():
    torch.manual_seed(0)
    model = Classifier()
    compiled_model = torch.compile(model)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    norms = {}

    for step, (inputs, labels) in enumerate(batches([16, 16, 16, 6]), start=1):
        logits = compiled_model(inputs)
        loss = smoothed_loss(logits, labels, step)
        loss.backward()
        for name, parameter in model.named_parameters():
            record_norm(norms, f"step{step}/{name}", parameter.grad.flatten())
        optimizer.step()
        optimizer.zero_grad()
        print(f"step {step}: loss {loss:.3f}, accuracy {accuracy(logits.detach(), labels):.2f}")


if __name__ == "__main__":
    main()
