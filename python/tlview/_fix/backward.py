"""Notes the loss and the gradients of each backward pass."""

import threading
from typing import Any

from tlview._fix.frames import unseen
from tlview._fix.layers import leaves_of
from tlview._fix.ledger import Ledger
from tlview._fix.recording import GRADIENTS, LOSS, Sketch
from tlview._fix.sketches import sketch_all, sketch_tensor, torch


def watch_backward(ledger: Ledger) -> None:
    run, is_tracing = torch.autograd._engine_run_backward, torch._guards.TracingContext.try_get
    inside = threading.local()

    def sketch_gradients(outputs: Any) -> dict[int, Sketch]:
        if not ledger.takes(GRADIENTS):
            return {}
        with ledger.own_time():
            leaves = leaves_of(outputs)
            return {id(each): sketch_tensor(each.grad) for each in leaves if each.grad is not None}

    def note_pass(outputs: Any, before: dict[int, Sketch]) -> None:
        # Which tensors a pass reaches without adding to them depends on where the graphs end.
        after = sketch_gradients(outputs)
        ledger.note(LOSS, lambda: sketch_all(outputs))
        ledger.note(GRADIENTS, lambda: {k: v for k, v in after.items() if v != before.get(k)})

    sketch, note = torch.compiler.disable(sketch_gradients), torch.compiler.disable(note_pass)

    @unseen
    def run_and_note(outputs: Any, *args: Any, **kwargs: Any) -> Any:
        if getattr(inside, "backward", False) or is_tracing() or not kwargs.get("accumulate_grad"):
            return run(outputs, *args, **kwargs)
        before = sketch(outputs)
        inside.backward = True
        try:
            result = run(outputs, *args, **kwargs)
        finally:
            inside.backward = False
        note(outputs, before)
        return result

    torch.autograd._engine_run_backward = run_and_note
