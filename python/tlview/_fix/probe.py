"""Watches from outside what a program compiles, and each call of it."""

import builtins
import functools
import importlib
import threading
from pathlib import Path
from types import FrameType
from typing import Any

from tlview._fix import layers
from tlview._fix.backward import watch_backward
from tlview._fix.frames import (
    Function,
    calling_frame,
    eval_frame,
    hide_from_logs,
    unseen,
    users_place,
)
from tlview._fix.journal import Journal
from tlview._fix.ledger import Ledger
from tlview._fix.overlay import WATCH
from tlview._fix.recording import Recording
from tlview._fix.sketches import sketch_all, torch


class Probe:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.ledger = Ledger(journal)
        self._inside = threading.local()
        first = journal.settings["first_run"]
        compiled = Recording.read(Path(first)).compiled if first else []
        self._first_names = {each.name for each in compiled}

    def install(self) -> None:
        hide_from_logs()
        self._watch_compiler()
        self._count_work()
        watch_backward(self.ledger)
        setattr(builtins, WATCH, lambda each: self._watched(each, each.__qualname__, False))

    def _watch_compiler(self) -> None:
        apply = eval_frame.OptimizeContext.__call__

        @unseen
        def apply_and_watch(compiler: Any, target: Any) -> Any:
            compiled = apply(compiler, target)
            is_pytorchs = torch._guards.TracingContext.try_get() or compiler.export
            is_nested = getattr(self._inside, "compiled", False)
            if is_pytorchs or is_nested or not hasattr(compiled, "__code__"):
                return compiled
            if self._journal.settings["is_eager"]:
                torch.compiler.set_stance("force_eager")
            # With this, a draw is the same whichever graph it falls in.
            if self._journal.settings["draws_as_eager"]:
                inductor: Any = importlib.import_module("torch._inductor.config")
                inductor.fallback_random = True
            return self._watched(compiled, self._note_compiled(target), True)

        eval_frame.OptimizeContext.__call__ = apply_and_watch

    def _note_compiled(self, target: Any) -> str:
        module, function = layers.taken_apart(target)
        name = layers.name_of(module, function)
        caller = calling_frame()
        code = getattr(function, "__code__", None)
        self._journal.write(
            "compiled",
            name=name,
            is_module=module is not None,
            at=users_place(caller.f_code.co_filename, caller.f_lineno),
            definition=code and users_place(code.co_filename, code.co_firstlineno),
            blocks=layers.lists_of_blocks(module) if module is not None else [],
            parts=layers.other_parts(module) if module is not None else [],
        )
        if module is not None:
            self.ledger.modules.setdefault(type(module).__name__, module)
            if name not in self._first_names:
                self._watch_holder(module, caller)
        return name

    def _watch_holder(self, part: Any, caller: FrameType) -> None:
        """An edit compiles a model's parts in place of it. Its own results still have to agree."""
        for holder in layers.holders_of(part, [*caller.f_locals.values()]):
            for name in self._first_names:
                owner, _, method = name.partition(".")
                if owner == type(holder).__name__:
                    self.ledger.modules.setdefault(owner, holder)
                    if method not in vars(holder):
                        setattr(holder, method, self._watched(getattr(holder, method), name, False))

    def _watched(self, function: Function, name: str, is_compiled: bool) -> Function:
        """Results count at the outermost call, which is the same one with and without an edit."""
        begin, end = torch.compiler.disable(self._begin), torch.compiler.disable(self._end)
        inside = self._inside

        @unseen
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
        watched.__wrapped__ = getattr(function, "__wrapped__", function)  # some look one step down
        if hasattr(function, "_torchdynamo_wrapper_id"):
            watched._torchdynamo_wrapper_id = id(watched)
        if not hasattr(function, "_torchdynamo_inline"):
            watched._torchdynamo_inline = function
        return call

    def _begin(self, name: str, is_outermost: bool) -> None:
        caller = calling_frame()
        place = users_place(caller.f_code.co_filename, caller.f_lineno)
        self.ledger.begin_call(name, place, is_outermost)

    def _end(self, name: str, result: Any) -> None:
        self.ledger.note(f"the result of `{name}`", lambda: sketch_all(result))

    def _count_work(self) -> None:
        graphs: Any = importlib.import_module("torch._dynamo.output_graph")
        compile_graph = graphs.OutputGraph.call_user_compiler

        @unseen
        def compile_and_count(output: Any, graph: Any, *rest: Any) -> Any:
            # An optimizer has many small operations, which would outweigh the model's.
            is_optimizer = Path(output.co_fields["co_filename"]).parent.name == "optim"
            count = 0 if is_optimizer else layers.work_in(graph)
            compiled = compile_graph(output, graph, *rest)

            @unseen
            def run(*args: Any) -> Any:
                self.ledger.work += count
                return compiled(*args)

            return run

        graphs.OutputGraph.call_user_compiler = compile_and_count
