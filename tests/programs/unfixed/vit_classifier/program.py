"""Train a vision transformer to tell striped images apart."""

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
from vit import VisionTransformer


def striped_images(count, classes=5):
    labels = torch.randint(classes, (count,))
    waves = torch.sin(torch.arange(16) * (labels[:, None] + 1) * 0.5)
    images = 128 + 80 * waves[:, None, None, :] + 15 * torch.randn(count, 3, 16, 16)
    return TensorDataset(images.clamp(0, 255), labels)


def train_epoch(model, loader, optimizer):
    criterion = nn.CrossEntropyLoss(label_smoothing=0.1)
    total = 0.0
    correct = 0
    for images, labels in loader:
        logits = model(images)
        loss = criterion(logits, labels)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        total += loss.item() * len(labels)
        correct += (logits.argmax(dim=1) == labels).sum().item()
    return total / len(loader.dataset), correct / len(loader.dataset)


def main():
    torch.manual_seed(4)
    loader = DataLoader(striped_images(42), batch_size=16, shuffle=True)
    model = VisionTransformer()
    optimizer = torch.optim.AdamW(model.parameters(), lr=3e-3)
    model = torch.compile(model, backend="aot_eager")
    for epoch in range(3):
        loss, accuracy = train_epoch(model, loader, optimizer)
        print(f"epoch {epoch} loss {loss:.4f} accuracy {accuracy:.4f}")


if __name__ == "__main__":
    main()
