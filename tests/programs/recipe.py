import torch


@torch.compile
def shares(x):
    y = x.exp()
    return y / y.sum(dim=1, keepdim=True)


shares(torch.ones(64, 128))
