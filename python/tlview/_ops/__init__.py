"""The op recorder. Importing any of its modules may import torch."""
