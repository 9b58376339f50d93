"""Watches a program's compiled calls and backward passes from outside, and notes their results."""

import builtins
import functools
import importlib
import multiprocessing.util
import os
import statistics
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from types import FrameType
from typing import Any

from tlview._fix import layers
from tlview._fix.journal import Journal
from tlview._fix.overlay import WATCH
from tlview._fix.recording import FINAL_STATE, GRADIENTS, LOSS, Recording, Sketch, is_installed
from tlview._fix.sketches import sketch_all, sketch_module, sketch_tensor, torch
from tlview._startup.step_marks import step_starts

MOST_TURNS = 200  # of each stream; the final state stands for the rest
MOST_TIMED_CALLS = 100_000
FEWEST_TIMED_STEPS = 3
SECONDS_FOR_OTHER_RANKS = 10

Function = Callable[..., Any]
Place = tuple[str, int] | None


class Probe:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._frames: Any = importlib.import_module("torch._dynamo.eval_frame")
        self._inside = threading.local()
        self._modules: dict[str, Any] = {}
        self._pid = 0  # of the process that the counts are for
        self._operations = 0
        first = journal.settings["first_run"]
        self._first_names = {each.name for each in Recording.read(Path(first)).compiled} if first else set()

    def install(self) -> None:
        self._watch_compiler()
        self._watch_backward()
        self._count_operations()
        setattr(builtins, WATCH, lambda each: self._watched(each, each.__qualname__, is_compiled=False))

    def _start_process(self) -> None:
        self._pid = os.getpid()
        self._turns: Counter[str] = Counter()
        self._callers: set[tuple[str, Place]] = set()
        self._calls = 0
        self._operations = 0
        self._own_seconds = 0.0
        self._times: list[tuple[str, float, int]] = []  # with the compiles until then
        # Unlike `atexit`, this runs in multiprocessing's workers too.
        multiprocessing.util.Finalize(None, self._finish, exitpriority=0)

    def _unseen(self, function: Function) -> Function:
        """Makes a function one of PyTorch's own, which is neither compiled nor in its stacks."""
        function.__code__ = function.__code__.replace(co_filename=self._frames.__file__)
        return function

    def _watch_compiler(self) -> None:
        context = self._frames.OptimizeContext
        apply = context.__call__

        @self._unseen
        def apply_and_watch(compiler: Any, target: Any) -> Any:
            compiled = apply(compiler, target)
            is_pytorchs = torch._guards.TracingContext.try_get() or compiler.export
            if is_pytorchs or getattr(self._inside, "compiled", False) or not hasattr(compiled, "__code__"):
                return compiled
            if self._journal.settings["is_eager"]:
                torch.compiler.set_stance("force_eager")
            # With this, a draw is the same whichever graph it falls in.
            importlib.import_module("torch._inductor.config").fallback_random = True  # type: ignore[attr-defined]
            return self._watched(compiled, self._note_compiled(target))

        context.__call__ = apply_and_watch

    def _note_compiled(self, target: Any) -> str:
        module, function = layers.taken_apart(target)
        name = layers.name_of(module, function)
        caller = _calling_frame()
        code = getattr(function, "__code__", None)
        self._journal.write(
            "compiled",
            name=name,
            is_module=module is not None,
            at=_users(caller.f_code.co_filename, caller.f_lineno),
            definition=code and _users(code.co_filename, code.co_firstlineno),
            blocks=layers.lists_of_blocks(module) if module is not None else [],
            parts=layers.other_parts(module) if module is not None else [],
        )
        if module is not None:
            self._modules.setdefault(type(module).__name__, module)
            if name not in self._first_names:
                self._watch_holder(module, caller)
        return name

    def _watch_holder(self, part: Any, caller: FrameType) -> None:
        """An edit compiles a model's parts in place of it. Its own results still have to agree."""
        for holder in layers.holders_of(part, [*caller.f_locals.values()]):
            owner = type(holder).__name__
            for name in self._first_names:
                if name.partition(".")[0] != owner:
                    continue
                self._modules.setdefault(owner, holder)
                method = name.partition(".")[2]
                if method not in vars(holder):
                    setattr(holder, method, self._watched(getattr(holder, method), name, is_compiled=False))

    def _watched(self, function: Function, name: str, is_compiled: bool = True) -> Function:
        """Results count at the outermost call, which is the same one with and without an edit."""
        begin, end = torch.compiler.disable(self._begin), torch.compiler.disable(self._end)
        inside = self._inside

        @self._unseen
        def call(*args: Any, **kwargs: Any) -> Any:
            if getattr(inside, "compiled", False):
                return function(*args, **kwargs)
            is_outermost = not getattr(inside, "call", False)
            begin(name, is_outermost)
            inside.call, inside.compiled = True, is_compiled
            try:
                result = function(*args, **kwargs)
            finally:
                inside.call, inside.compiled = not is_outermost, False
            if is_outermost:
                end(name, result)
            return result

        watched: Any = functools.update_wrapper(call, function)
        if hasattr(function, "_torchdynamo_wrapper_id"):
            watched._torchdynamo_wrapper_id = id(watched)
        if not hasattr(function, "_torchdynamo_inline"):
            watched._torchdynamo_inline = function
        return call

    def _begin(self, name: str, is_outermost: bool) -> None:
        if self._pid != os.getpid():
            self._start_process()
        caller = _calling_frame()
        place = _users(caller.f_code.co_filename, caller.f_lineno)
        if (name, place) not in self._callers:
            self._callers.add((name, place))
            self._journal.write("called", name=name, at=place)
        if not is_outermost:
            return
        if self._calls == self._journal.settings["calls"]:
            self._cut_short()
        self._calls += 1
        if len(self._times) < MOST_TIMED_CALLS:
            compiles = torch._dynamo.utils.counters["frames"]["total"]
            self._times.append((name, time.perf_counter() - self._own_seconds, compiles))

    def _end(self, name: str, result: Any) -> None:
        self._note(f"the result of `{name}`", lambda: sketch_all(result))

    def _note(self, stream: str, sketch: Callable[[], object]) -> None:
        self._turns[stream] += 1
        if self._turns[stream] <= MOST_TURNS:
            with self._own_time():
                self._journal.write("values", stream=stream, rank=_rank(), values=sketch())

    @contextmanager
    def _own_time(self) -> Iterator[None]:
        if torch.cuda.is_initialized():
            torch.cuda.synchronize()  # that wait is the program's
        started = time.perf_counter()
        yield
        self._own_seconds += time.perf_counter() - started

    def _watch_backward(self) -> None:
        run, inside = torch.autograd._engine_run_backward, self._inside
        sketch = torch.compiler.disable(self._sketch_gradients)
        note = torch.compiler.disable(self._note_backward)
        is_tracing = torch._guards.TracingContext.try_get

        @self._unseen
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

    def _sketch_gradients(self, outputs: Any) -> dict[int, Sketch]:
        if self._pid != os.getpid() or self._turns[GRADIENTS] >= MOST_TURNS:
            return {}
        with self._own_time():
            leaves = layers.leaves_of(outputs)
            return {id(each): sketch_tensor(each.grad) for each in leaves if each.grad is not None}

    def _note_backward(self, outputs: Any, before: dict[int, Sketch]) -> None:
        if self._pid != os.getpid():
            return
        # Which tensors a pass reaches without adding to them depends on where the graphs end.
        changed = {key: each for key, each in self._sketch_gradients(outputs).items() if each != before.get(key)}
        self._note(LOSS, lambda: sketch_all(outputs))
        self._note(GRADIENTS, lambda: changed)

    def _count_operations(self) -> None:
        graphs: Any = importlib.import_module("torch._dynamo.output_graph")
        compile_graph = graphs.OutputGraph.call_user_compiler

        @self._unseen
        def compile_and_count(output: Any, graph: Any, *rest: Any) -> Any:
            # An optimizer has many small operations, which would outweigh the model's.
            is_optimizer = Path(output.co_fields["co_filename"]).parent.name == "optim"
            count = 0 if is_optimizer else layers.count_operations(graph)
            compiled = compile_graph(output, graph, *rest)

            @self._unseen
            def run(*args: Any) -> Any:
                self._operations += count
                return compiled(*args)

            return run

        graphs.OutputGraph.call_user_compiler = compile_and_count

    def _step_seconds(self) -> float | None:
        """The lower quartile of the steps that compiled nothing, as noise only adds time."""
        starts = [self._times[at] for at in step_starts([hash(each[0]) for each in self._times])]
        steps = [after[1] - before[1] for before, after in pairwise(starts) if before[2] == after[2]]
        return statistics.quantiles(steps, method="inclusive")[0] if len(steps) >= FEWEST_TIMED_STEPS else None

    def _finish(self) -> None:
        if self._pid != os.getpid():
            return
        self._pid = 0
        if self._calls:
            self._note(FINAL_STATE, self._sketch_state)
        files = {name: vars(each).get("__file__") for name, each in [*sys.modules.items()] if isinstance(each, type(sys))}
        self._journal.write(
            "ended",
            operations=self._operations,
            step_seconds=self._step_seconds(),
            modules={
                os.path.realpath(file): name.replace("__mp_main__", "__main__")
                for name, file in files.items()
                if isinstance(file, str) and not is_installed(file)
            },
        )

    def _sketch_state(self) -> object:
        state = {}
        for name, value in (self._modules | vars(sys.modules["__main__"])).items():
            if isinstance(value, torch.nn.Module):
                state |= sketch_module(value, name)
            elif not name.startswith("_"):
                state |= sketch_all(value, name, depth=2)
        return state

    def _cut_short(self) -> None:
        self._finish()
        sys.stdout.flush()
        sys.stderr.flush()
        folder = self._journal.folder
        (folder / f"{os.getpid()}.cut").touch()
        # To leave at once would break a collective that another rank is still in.
        ranks = torch.distributed.get_world_size() if _is_distributed() else 1
        deadline = time.monotonic() + SECONDS_FOR_OTHER_RANKS
        while len([*folder.glob("*.cut")]) < ranks and time.monotonic() < deadline:
            time.sleep(0.05)
        os._exit(0)


def _is_distributed() -> bool:
    return bool(torch.distributed.is_available() and torch.distributed.is_initialized())


def _rank() -> int:
    return int(torch.distributed.get_rank() if _is_distributed() else os.environ.get("RANK", 0))


def _users(file: str, line: int) -> Place:
    return None if is_installed(file) else (os.path.abspath(file), line)


def _calling_frame() -> FrameType:
    """The innermost that is neither PyTorch's nor the probe's."""
    ours = (os.path.dirname(torch.__file__) + os.sep, os.path.dirname(__file__) + os.sep)
    frame = sys._getframe()
    while frame.f_back is not None and frame.f_code.co_filename.startswith(ours):
        frame = frame.f_back
    return frame
