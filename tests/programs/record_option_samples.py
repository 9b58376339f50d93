"""Prints core/guide/samples.inc: an excerpt of what each TORCH_LOGS option really prints.

Usage: python record_option_samples.py > ../../core/guide/samples.inc
"""

import contextlib
import io
import json
import logging
import os
import re
import sys
import tempfile
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import option_scenes as scenes
import torch
from torch._logging._internal import log_registry

PREFIX = re.compile(r"^(\[rank\d+\]:)?[VIWE]\d{4} [^]]*\] (\[[\d!/_]+\] )?(\[__\w+\] ?)?")
WIDTH = 140


class Take(NamedTuple):
    setting: str
    scene: Callable[[], None]
    lines: int = 8
    start: str = ""  # a pattern for the first line to keep
    only: str = ""  # a pattern for every line to keep


GRAPH = r"def forward"
TAKES = [
    Take("all", scenes.traced, 4, "Step 1"),
    Take("annotation", scenes.trained, 5),
    Take("aot", scenes.trained, 6),
    Take("aot_graphs", scenes.trained, 22, "Forward graph"),
    Take("aot_graphs_effects", scenes.printing, 6, "====="),
    Take("aot_joint_graph", scenes.trained, 16, GRAPH),
    Take("async_compile", scenes.pooled),
    Take("auto_chunker", scenes.chunked),
    Take("+autograd", scenes.backward),
    Take("bytecode", scenes.traced),
    Take("c10d", scenes.grouped),
    Take("cache", scenes.cached),
    Take("compiled_autograd", scenes.compiled_backward, 7, "====="),
    Take("compiled_autograd_verbose", scenes.compiled_backward, 2),
    Take("compute_dependencies", scenes.lowered),
    Take("cudagraph_static_inputs", scenes.layered, 4, "Adding"),
    Take("ddp", scenes.replicated, 4, "DDPOptimizer"),
    Take("ddp_graphs", scenes.replicated, 10),
    Take("distributed", scenes.grouped),
    Take("+dtensor", scenes.distributed_tensor, 3),
    Take("dynamic", scenes.specialized, 4, "create_symbol"),
    Take("dynamo", scenes.traced, 5, "Step 1"),
    Take("export", scenes.exported, 4),
    Take("+fake_tensor", scenes.traced, 6),
    Take("+fsdp", scenes.sharded),
    Take("fusion", scenes.fused, 10),
    Take("graph_breaks", scenes.broken),
    Take("graph_code", scenes.traced, 10, GRAPH),
    Take("graph_code_verbose", scenes.resized, 6, "====="),
    Take("graph_region_expansion", scenes.duplicated, 6, "expanding"),
    Take("guards", scenes.traced, 9),
    Take("hierarchical_compile", scenes.repeated),
    Take("inductor", scenes.lowered, 5),
    Take("inductor_metrics", scenes.lowered),
    Take("ir_post_fusion", scenes.fused),
    Take("ir_pre_fusion", scenes.fused),
    Take("kernel_code", scenes.lowered, 14),
    Take("loop_ordering", scenes.transposed),
    Take("not_implemented", scenes.distributed_tensor, 2),
    Take("output_code", scenes.lowered, 8, r"def call"),
    Take("partitioned_scatter", scenes.scattered),
    Take("perf_hints", scenes.falling_back),
    Take("post_grad_graphs", scenes.lowered, 8, GRAPH),
    Take("+pp", scenes.pipelined, 6),
    Take("pre_grad_graphs", scenes.lowered, 9, GRAPH),
    Take("recompiles", scenes.resized),
    Take("recompiles_verbose", scenes.changed_twice),
    Take("side_effects", scenes.mutating, 6, only=r"Mutating|in remember|history"),
    Take("sym_node", scenes.resized, 6),
    Take("torch", scenes.traced, 4, "Step 1"),
    Take("trace_bytecode", scenes.traced, 5),
    Take("trace_call", scenes.traced, 6),
    Take("trace_shape_events", scenes.resized, 5),
    Take("trace_source", scenes.traced, 6),
    Take("verbose_guards", scenes.aliased),
]


def output_of(take: Take) -> str:
    name = take.setting.lstrip("+")
    level = logging.DEBUG if take.setting.startswith("+") else logging.INFO
    value = log_registry.is_artifact(name) or level
    torch._logging.set_logs()
    torch._dynamo.reset()
    with contextlib.redirect_stderr(io.StringIO()) as output:
        torch._logging.set_logs(modules={"torch" if name == "all" else name: value})
        take.scene()
    return output.getvalue()


def excerpt(take: Take, output: str) -> str:
    for folder, neutral in [
        (Path(torch.__file__).parents[1], "/home/user/venv/site-packages"),
        (Path(__file__).resolve().parent, "/home/user/project"),
        (os.environ["TORCHINDUCTOR_CACHE_DIR"], "/tmp/torchinductor_user"),
    ]:
        output = output.replace(str(folder), neutral)
    # The shape logs cut off whatever a path has in common with PyTorch's own.
    output = re.sub(r"(?<=# )\S+/(?=option_scenes)", "/home/user/project/", output)
    lines = [PREFIX.sub("", line).rstrip() for line in output.splitlines() if PREFIX.match(line)]
    lines = [line for line in lines if line]
    first = next((i for i, line in enumerate(lines) if re.search(take.start, line)), len(lines))
    kept = [line for line in lines[first:] if re.search(take.only, line)][: take.lines]
    shown = [
        line if len(line) <= WIDTH else line[: WIDTH - 1] + "…"
        for line in textwrap.dedent("\n".join(kept)).splitlines()
    ]
    is_cut = first + len(kept) < len(lines)
    return "\n".join(shown + ["…"] * (is_cut and bool(shown)))


def main() -> None:
    torch._inductor.config.fx_graph_cache = False
    torch._functorch.config.enable_autograd_cache = False
    table = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)  # Some scenes print.
    print(f"// Generated by record_option_samples.py with PyTorch {torch.__version__}.", file=table)
    silent = []
    for take in TAKES:
        if text := excerpt(take, output_of(take)):
            fields = [take.setting.lstrip("+"), take.setting, text]
            print("{" + json.dumps(fields, ensure_ascii=False)[1:-1] + "},", file=table, flush=True)
        else:
            silent.append(take.setting)
    if silent:
        sys.exit(f"These printed nothing: {', '.join(silent)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ["TORCHINDUCTOR_CACHE_DIR"] = cache
        main()
