"""`tlview ops` on op traces, on Lazy Tensor logs, and on what PyTorch/XLA has published."""

import gzip
import json

import pytest
from harness import FIXTURES, SHARED, answer, output, run

LAZY = FIXTURES.with_name("xla") / "2.14"
STEP = FIXTURES.with_name("op_trace") / "1/lazy_step.jsonl.gz"
PUBLISHED = SHARED and SHARED / "corpus-public/xla"
needs_published = pytest.mark.skipif(not PUBLISHED, reason="TLVIEW_SHARED is not set")


def lazy(name):
    return LAZY / f"{name}.gz"


def text_of(path):
    return gzip.decompress(path.read_bytes()).decode()


def read(text, *options):
    return answer("ops", "-", *options, input=text.encode())


def counts(ops):
    return {each["name"]: each["count"] for each in ops["ops"]}


def forcing_lines(ops):
    return [
        (each["place"]["line"], each["compiles"], each["executions"], each["reads_value"])
        for each in ops["graphs"]["lines"]
    ]


def test_size_reads_are_split_by_language_and_line():
    size, plain = answer("ops", STEP, "--op", "size")["ops"]
    assert (size["name"], plain["name"]) == ("aten.sym_size", "aten.size")
    assert size["python"] + size["cpp"] == size["count"]
    lines = {each["place"]["code"]: each for each in size["lines"]}
    (viewing,) = [lines[code] for code in lines if ".size(1)" in code]
    (flattening,) = [lines[code] for code in lines if "flatten" in code]
    assert viewing["python"] == 1
    assert "at::native::flatten" in [each["function"] for each in flattening["callers"]]


def test_an_operator_that_cpp_calls_is_charged_to_its_caller():
    (view,) = answer("ops", STEP, "--op", "view")["ops"]
    assert view["python"] == 1
    callers = [each["function"] for line in view["lines"] for each in line["callers"]]
    assert any(name.startswith("at::native::reshape") for name in callers)


def test_a_merged_stack_has_python_above_cpp_with_the_dispatcher_folded():
    stacks = answer("ops", STEP, "--op", "size", "--stacks")["stacks"]
    stack = next(each for each in stacks if each["caller"] == "at::native::flatten")["stack"]
    is_cpp = ["symbol" in frame for frame in stack]
    assert is_cpp == sorted(is_cpp) != is_cpp[::-1]
    assert [each["function"] for each in stack if "symbol" in each and not each["is_folded"]][
        :3
    ] == [
        "torch::autograd::THPVariable_flatten",
        "at::_ops::flatten_using_ints::call",
        "at::native::flatten",
    ]
    assert not any("<" in each["function"] for each in stack if "symbol" in each)


def test_folded_stacks_add_up_in_both_directions():
    total = sum(counts(answer("ops", STEP)).values())
    for options, position in ([], -1), (["--bottom-up"], 0):
        lines = output("ops", STEP, "--folded", *options).decode().splitlines()
        stacks = [line.rsplit(" ", 1) for line in lines]
        assert sum(int(count) for _, count in stacks) == total
        assert all(stack.split(";")[position].startswith(("aten.", "prim.")) for stack, _ in stacks)


def test_a_trace_that_was_cut_is_read_as_far_as_it_goes():
    text = text_of(STEP)
    cut = text[: text.index('{"end"') + 3]
    summary = answer("summary", "-", input=cut.encode())
    assert summary["format"] == "op_trace"
    assert [each["kind"] for each in summary["problems"]] == ["bad_record", "cut_off"]
    assert counts(read(cut)) == counts(read(text))
    later = run("ops", "-", input=text.replace(": 1,", ": 2,", 1).replace(":1,", ":2,", 1).encode())
    assert (later.returncode, b"a later tlview" in later.stderr) == (2, True)


@pytest.mark.parametrize("name", ["save_tensors.txt", "save_tensors_backend.txt"])
def test_each_graph_is_traced_to_the_line_that_forced_it(name):
    ops = answer("ops", lazy(name))
    assert forcing_lines(ops) == [(18, 5, 6, False), (17, 1, 1, True), (19, 1, 1, True)]
    assert [each["repeat_of"] for each in ops["graphs"]["runs"]] == [None] * 5 + [4, None, None]


def test_the_shape_that_changed_leads_the_overview():
    runs = answer("ops", lazy("save_tensors.txt"))["graphs"]["runs"]
    assert runs[4]["difference"]["shapes"] == [{"was": "Float[4,8]", "now": "Float[6,8]"}]
    assert runs[6]["difference"]["shapes"] == [{"was": "Float[6,8]", "now": "Float[7,8]"}]
    summary = answer("summary", lazy("save_tensors.txt"))
    assert summary["format"] == "xla"
    assert "`Float[4,8]` to `Float[6,8]`" in summary["findings"][0]["message"]
    graph = output("cat", lazy("save_tensors.txt"), runs[0]["artifact"]).decode()
    assert graph.startswith("IR {\n")
    assert graph.endswith("\n}")


def test_inputs_that_change_places_are_no_change_of_shape():
    def saved(*shapes):
        nodes = [f"  %{n} = f32[{shape}] xla::device_data()" for n, shape in enumerate(shapes)]
        heading = ["[ScheduleSyncTensorsGraph]", "  step (/home/user/train.py:9)", "## BEGIN_GRAPH"]
        return "\n".join([*heading, "IR {", *nodes, "}", "## END_GRAPH", ""])

    runs = read(saved("3,3", "2,3") + saved("2,3", "3,3") + saved("4,3", "3,3"))["graphs"]["runs"]
    assert runs[1]["difference"]["shapes"] == []
    assert runs[2]["difference"]["shapes"] == [{"was": "f32[2,3]", "now": "f32[4,3]"}]


def test_metrics_give_compiles_and_fallbacks():
    ops = answer("ops", lazy("metrics_report.txt"))
    assert ops["verdict"].startswith("7 compiles in 6 steps, and 1 graph came from the cache.")
    fallbacks = {each["name"]: each["count"] for each in ops["ops"] if each["is_fallback"]}
    assert fallbacks == {"aten::nonzero": 1, "aten::_local_scalar_dense": 1}


def test_reports_make_a_series_over_steps():
    reports = [
        f"[MetricsData; step={n}]\nCounter: UncachedCompile\n  Value: {n * n}\n" for n in (1, 2, 3)
    ]
    metrics = read("".join(reports))["metrics"]
    assert [each["step"] for each in metrics["reports"]] == [1, 2, 3]
    assert metrics["metrics"][0]["values"] == [1, 4, 9]


@pytest.mark.parametrize("name", ["ir_text.txt", "ir_graph.dot"])
def test_a_printed_graph_has_its_nodes(name):
    assert sum(counts(answer("ops", lazy(name))).values()) == 17


def analysis_block(graph_hash):
    lines = [
        "Compilation Cause",
        "  user torch_xla.sync",
        "Graph Info:",
        f"  Graph Hash: {graph_hash}",
        "Python Frame Triggered Execution:",
        "  sync (/env/site-packages/torch_xla/torch_xla.py:80)",
        "  train (/home/user/train.py:9)",
        "-" * 80,
    ]
    return "".join(f"Compilation Analysis: {line}\n" for line in lines)


def saved_hlo(graph_hash, rows):
    return f"""[ScheduleSyncTensorsGraph]
TensorsGraphInfo:
  sync (/env/site-packages/torch_xla/torch_xla.py:80)
  train (/home/user/train.py:9)

Root Hashes: (1{graph_hash})

## BEGIN_GRAPH
HloModule IrToHlo.4

ENTRY %IrToHlo.4 (p0.1: f32[{rows},8]) -> (f32[{rows},8]) {{
  %p0.1 = f32[{rows},8]{{1,0}} parameter(0)
  ROOT %tuple.3 = (f32[{rows},8]{{1,0}}) tuple(f32[{rows},8]{{1,0}} %p0.1)
}}

Graph Hash: {graph_hash}

## END_GRAPH
"""


def test_analysis_blocks_take_their_graphs_from_another_file(tmp_path):
    (tmp_path / "stderr").write_text(analysis_block("a1") + "epoch 1\n" + analysis_block("b2"))
    (tmp_path / "graphs.0").write_text(saved_hlo("a1", 4) + saved_hlo("b2", 6))
    runs = answer("ops", tmp_path)["graphs"]["runs"]
    compiles = [each for each in runs if each["is_compile"]]
    assert [each["hash"] for each in compiles] == ["a1", "b2"]
    assert compiles[1]["difference"]["shapes"] == [{"was": "f32[4,8]", "now": "f32[6,8]"}]


def test_the_function_tracker_gives_a_fallback_with_both_stacks():
    block = """[TAG xla_fallback From Thread 140]
Python Frames:
  step (/home/user/train.py:7)

C++ Frames:
*** Begin stack trace ***
\ttsl::CurrentStackTrace[abi:cxx11]()
\ttorch_xla::xla_fallback(c10::OperatorHandle const&, std::vector<c10::IValue>*)
\t
\tat::_ops::nonzero::call(at::Tensor const&)
\tat::native::where(at::Tensor const&)
\t_PyEval_EvalFrameDefault
*** End stack trace ***

"""
    (op,) = read(block * 2)["ops"]
    assert (op["name"], op["count"], op["is_fallback"]) == ("aten::nonzero", 2, True)
    assert op["lines"][0]["place"]["line"] == 7
    assert op["lines"][0]["callers"][0]["function"] == "at::native::where"


@pytest.mark.parametrize(
    ("log", "op", "function"),
    [
        (lazy("c10_backtrace.txt"), "(no operator)", "PyEval_EvalCode"),
        (lazy("cpp_stacktrace_addr2line.txt"), "aten::mm", "at::meta::structured_mm::meta"),
        (lazy("cpp_stacktrace_no_addr2line.txt"), "aten::mm", "at::meta::structured_mm::meta"),
        (
            FIXTURES.with_name("torch_logs") / "2.14/cpp_stack.stderr.gz",
            "aten::add_Tensor",
            "torch::autograd::THPVariable_add",
        ),
    ],
)
def test_each_form_of_cpp_stack_trace(log, op, function):
    ops = answer("ops", log, "--stacks")
    assert counts(ops) == {op: 1}
    assert function in [frame["function"] for frame in ops["stacks"][0]["stack"]]


def test_a_failure_keeps_its_cpp_frames():
    text = text_of(lazy("cpp_stacktrace_addr2line.txt"))
    text = text.replace("RuntimeError:", "torch._dynamo.exc.TorchRuntimeError:")
    (incident,) = answer("failures", "-", input=text.encode())["incidents"]
    assert "at::_ops::mm::call" in [frame["function"] for frame in incident["compiler_stack"]]


@pytest.mark.parametrize("lead", ["[default0]:", "2021-04-19 13:28:12 192.0.2.25 [0] "])
def test_a_prefix_on_every_line_changes_nothing(lead):
    text = text_of(lazy("save_tensors.txt")) + text_of(lazy("metrics_report.txt"))
    prefixed = "".join(f"{lead}{line}\r\n" for line in text.splitlines())

    def found(log):
        ops = read(log)
        differences = [each["difference"] for each in ops["graphs"]["runs"]]
        return json.dumps([ops["verdict"], ops["ops"], ops["graphs"]["lines"], differences])

    assert found(prefixed) == found(text)


@needs_published
@pytest.mark.parametrize(
    ("name", "lines", "inputs"),
    [
        ("analysis_docs_2026", [(48, 1, 1, False)], 35),
        ("analysis_docs_v2.3", [(261, 1, 1, False)], 588),
        ("analysis_pr5947", [(261, 1, 0, False)], 588),
        ("analysis_issue6614_cut", [(196, 1, 0, True)], 229),
        ("save_tensors_issue4189", [(63, 1, 1, False)], 3),
        ("save_tensors_pr5971_cut", [(736, 1, 1, True)], 1),
    ],
)
def test_published_graphs(name, lines, inputs):
    log = PUBLISHED / f"{name}.txt"
    ops = answer("ops", log)
    assert forcing_lines(ops) == lines
    assert ops["graphs"]["runs"][0]["inputs"] == inputs
    assert len(ops["graphs"]["runs"][0]["sizes"]) == (5 if name.endswith("2026") else 0)
    problems = [each["kind"] for each in answer("summary", log)["problems"]]
    assert problems == (["cut_off"] if name.endswith("_cut") else [])


@needs_published
@pytest.mark.parametrize(
    ("name", "ops", "metrics"),
    [
        (
            "metrics_docs",
            {"aten::nonzero": 33},
            {"CompileTime": 369.401746, "CachedSyncTensors": 395},
        ),
        ("metrics_test_data", {}, {"InboundData": 64.75 * 2**30, "UniqueCounter": 9000}),
        ("metrics_prefixed_issue2897_cut", None, {"xla::clone": 8, "xla::empty": 270}),
        ("op_trace_pr3348_cut", {"size": 1}, {}),
        ("profiler_lines", {"aten::_ctc_loss": 0, "aten::_ctc_loss_backward": 0}, {}),
        ("unlowered_summary_pr2768_cut", {"aten::_ctc_loss": 10}, {}),
    ],
)
def test_published_calls_and_metrics(name, ops, metrics):
    found = answer("ops", PUBLISHED / f"{name}.txt")
    assert ops in (None, counts(found))
    values = {each["name"]: each["value"] for each in found["metrics"]["metrics"]}
    assert {key: values[key] for key in metrics} == pytest.approx(metrics)
