"""A step on lazy tensors that reads sizes from Python and from C++. It knows nothing of tlview."""

import torch
import torch._lazy.ts_backend


def step(a, c):
    b = a.view(c.size(1), 9)
    torch.flatten(b).sum().backward()


torch._lazy.ts_backend.init()
a = torch.rand(3, 3).to("lazy").requires_grad_(True)
c = torch.rand(1, 1).to("lazy")
step(a, c)
torch._lazy.mark_step()
print(a.grad.cpu().tolist())
