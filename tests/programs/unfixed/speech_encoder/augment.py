"""Normalize and mask spectrograms."""

import warnings

import torch


def normalize(features):
    mean = features.mean(dim=1, keepdim=True)
    std = features.std(dim=1, keepdim=True)
    if (std < 1e-5).any():
        warnings.warn("a silent channel in the batch", stacklevel=2)
    return (features - mean) / (std + 1e-5)


def mask_channels(features, rng, width=3):
    start = int(rng.integers(features.size(2) - width))
    channels = torch.arange(features.size(2))
    return features.masked_fill((channels >= start) & (channels < start + width), 0.0)
