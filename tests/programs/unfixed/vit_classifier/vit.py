"""A small vision transformer."""

import logging

import torch
from torch import nn

logger = logging.getLogger(__name__)


class Block(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.heads = heads
        self.norm1 = nn.LayerNorm(width)
        self.qkv = nn.Linear(width, 3 * width)
        self.norm2 = nn.LayerNorm(width)
        self.mlp = nn.Sequential(nn.Linear(width, 64), nn.GELU(), nn.Linear(64, width))

    def forward(self, x):
        q, k, v = self.qkv(self.norm1(x)).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        weights = (q @ k.transpose(-1, -2) / q.size(-1) ** 0.5).softmax(-1)
        x = x + (weights @ v).transpose(1, 2).flatten(2)
        return x + self.mlp(self.norm2(x))


class VisionTransformer(nn.Module):
    def __init__(self, size=16, patch=4, width=32, depth=2, classes=5):
        super().__init__()
        self.patches = nn.Conv2d(3, width, patch, stride=patch)
        self.positions = nn.Parameter(0.02 * torch.randn((size // patch) ** 2, width))
        self.blocks = nn.ModuleList(Block(width, heads=2) for _ in range(depth))
        self.head = nn.Linear(width, classes)

    def forward(self, images):
        if images.max() > 1:
            images = images / 255
        x = self.patches(images).flatten(2).transpose(1, 2) + self.positions
        logger.debug("patch tokens: %s", x.shape)
        for block in self.blocks:
            x = block(x)
        return self.head(x.mean(dim=1))
