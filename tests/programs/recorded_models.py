"""Runs each scene with and without the op recorder, and prints as JSON what differs.

Usage: recorded_models.py FOLDER [SCENE...]. Each recording is left in FOLDER.
"""

import copy
import io
import json
import pickle
import sys
import traceback
from pathlib import Path

import tlview
import torch
import torch._lazy.metrics
import torch._lazy.ts_backend
from torch import nn
from torch.utils.checkpoint import checkpoint


def train(model, loss_of, after_step=lambda: None):
    optimizer = torch.optim.AdamW(model.parameters(), lr=0.01)
    for _ in range(2):
        optimizer.zero_grad()
        loss = loss_of(model)
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        after_step()
    weights = [(p.tolist(), p.grad.tolist()) for p in model.parameters()]
    return [f"{loss:.9f}", weights]


def encoder():
    model = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True)
    batch = torch.rand(2, 3, 8)
    yield
    yield train(model, lambda model: model(batch).square().mean())


def convolution():
    model = nn.Sequential(nn.Conv2d(1, 2, 3), nn.BatchNorm2d(2), nn.ReLU(True), nn.Flatten())
    yield
    model.append(nn.LazyLinear(2)).double()(torch.rand(2, 1, 4, 4).double())
    yield train(model, lambda model: model(torch.rand(2, 1, 4, 4).double()).sum())
    with torch.inference_mode():
        yield model.eval()(torch.ones(1, 1, 4, 4).double()).view(-1).tolist()
    yield model[1].running_mean.tolist()


def lazy():
    model = nn.Sequential(nn.Linear(4, 4), nn.Tanh(), nn.Linear(4, 1)).to("lazy")
    batch = torch.rand(2, 3, 4).to("lazy")
    yield
    torch._lazy.metrics.reset()
    yield train(model, lambda model: model(batch.flatten(0, 1)).sum(), torch._lazy.mark_step)
    yield torch._lazy.metrics.counter_value("MarkStep")
    yield repr(batch[0].t())


def conversions():
    model = nn.Linear(2, 2)
    x = torch.arange(6.0).view(2, 3)
    yield
    yield x.tolist(), x.numpy().tolist(), repr(x), repr(model.weight), repr(model.bias * 2)
    x.numpy()[0, 0] = 7
    yield torch.from_dlpack(x).tolist(), torch.tensor([x[0, 0], x[1, 1]]).tolist()
    yield x.contiguous() is x, x.add_(1) is x, len(x), x.to_sparse().to_dense().tolist()
    out = torch.empty(0)
    yield torch.add(x, 1, out=out).shape, out.t_().shape, out.stride(), out.tolist()
    out.data = torch.ones(5)
    yield out.shape, (out + 1).tolist(), type(out.as_subclass(nn.Parameter)).__name__
    saved = io.BytesIO()
    torch.save({"x": x, "row": x[1], **model.state_dict()}, saved)
    loaded = torch.load(io.BytesIO(saved.getvalue()), weights_only=True)
    loaded["x"].zero_()
    yield repr(loaded), b"tlview" in saved.getvalue()
    for twin in copy.deepcopy(model), pickle.loads(pickle.dumps(model)):
        nn.init.zeros_(twin.weight)
        yield repr(list(twin.parameters())), model.weight.tolist()
    yield torch.vmap(torch.func.grad(lambda row: row.sin().sum()))(x).tolist()
    yield torch.compile(lambda t: t.cos() + 1, backend="eager")(x).tolist()


class Scale(nn.Parameter):
    def doubled(self):
        return self * 2


def autograd():
    model = nn.LSTM(3, 3)
    x = torch.rand(2, 3, requires_grad=True)
    weights = torch.rand(3, 3)
    yield
    (slope,) = torch.autograd.grad(x.sin().sum(), x, create_graph=True)
    yield torch.autograd.grad(slope.sum(), [x])[0].tolist()
    hook = x.register_hook(lambda grad: grad * 3)
    checkpoint(lambda t: model(t)[0], x, use_reentrant=False).sum().backward()
    hook.remove()
    yield x.grad.tolist(), model.weight_hh_l0.grad.tolist()
    with torch.autocast("cpu"):
        yield repr(x @ weights)
    weights[weights > 0.5] = 0
    weights[0].mul_(2)
    yield copy.deepcopy(weights).tolist(), Scale(weights + 1).doubled().tolist()
    yield torch.fft.fft(weights).conj().imag.tolist(), torch.einsum("ij,kj", x, x).tolist()


def transformers():
    from transformers import AutoModelForCausalLM, GPT2Config, LlamaConfig

    sizes = {"vocab_size": 32, "bos_token_id": 0, "eos_token_id": 1}
    layers = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    configs = GPT2Config(**sizes, **layers), LlamaConfig(**sizes, **layers, intermediate_size=16)
    models = [AutoModelForCausalLM.from_config(config) for config in configs]
    tokens = torch.randint(2, 32, (2, 5))
    yield
    for model in models:
        yield train(model, lambda model: model(tokens, labels=tokens).loss)
        model.save_pretrained(folder / "model")
        for twin in copy.deepcopy(model), AutoModelForCausalLM.from_pretrained(folder / "model"):
            yield twin.eval().generate(tokens, max_new_tokens=3, do_sample=True).numpy().tolist()
        yield model.eval().generate(tokens, max_new_tokens=3, num_beams=2).tolist()


def differences(scene):
    """A scene makes its tensors, yields once, and then yields its results."""

    def begin():
        torch.manual_seed(0)
        steps = scene()
        next(steps)
        return steps

    def made_before(path, ops):
        steps = begin()
        with tlview.record_ops(path, ops):
            return list(steps)

    def made_inside(path, ops):
        with tlview.record_ops(path, ops):
            return list(begin())

    expected = list(begin())
    for way, ops in (made_before, "size"), (made_inside, "all"), (made_before, "addmm"):
        name = f"{scene.__name__}_{way.__name__}_{ops}"
        try:
            results = way(folder / f"{name}.jsonl", [ops])
        except Exception:
            yield f"{name}: {traceback.format_exc(limit=-6)}"
            continue
        for was, now in zip(expected, results, strict=True):
            if was != now:
                yield f"{name}: {was!s:.300} became {now!s:.300}"


if __name__ == "__main__":
    torch._lazy.ts_backend.init()
    folder = Path(sys.argv[1])
    print(json.dumps([each for name in sys.argv[2:] for each in differences(globals()[name])]))
