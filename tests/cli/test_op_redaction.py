"""Redaction of op traces, of the logs of XLA and Lazy Tensor Core, and of C++ stack traces."""

import gzip
import json
import re

import pytest
from harness import FIXTURES, answer, output

LEVELS = ["identity", "source", "structure"]
# In the logs below, what identifies someone has "zqid" in it, and the rest of their own "zqsrc".
HOME = "/home/zqiduser/zqidproject"
SCRIPT = f"{HOME}/zqsrcfile.py"
TORCH = "/home/zqiduser/venv/lib/python3.13/site-packages/torch"
EXTENSION = f"{HOME}/zqsrclib.so"


def op_trace():
    recorded = (FIXTURES.parent / "op_trace/1/lazy_step.jsonl.gz").read_bytes()
    *lines, end = gzip.decompress(recorded).decode().splitlines()
    symbols = [
        "at::native::zqsrcpatch(at::Tensor const&)",
        "zqsrcspace::Scale<zqsrcspace::Policy>::apply(std::vector<ZqsrcType>)",
        "c10::TensorImpl::sym_sizes_custom() const",
    ]
    own = [
        {"frame": 900, "file": SCRIPT, "line": 7, "function": "zqsrcstep", "code": "zqsrccode()"},
        *(
            {"frame": 901 + i, "file": EXTENSION, "line": 0, "function": symbol, "cpp": True}
            for i, symbol in enumerate(symbols)
        ),
        {"stack": 900, "frames": [900]},
        {"stack": 901, "frames": [901, 902, 903]},
        {"site": 900, "op": "zqsrcops.zqsrcop.default", "python": 900, "cpp": 901}
        | {"shapes": [[7331]], "thread": "Thread-2 (zqsrcworker)", "later": "zqidfield"},
        {"calls": [900, 900]},
    ]
    return "\n".join([*lines, *map(json.dumps, own), end, ""])


def saved_graph(rows, scale):
    return f"""[ScheduleSyncTensorsGraph]
Graph Name: zqsrcgraph
TensorsGraphInfo:
  mark_step ({HOME}/xla/torch_xla/core/xla_model.py:955)
  zqsrcstep ({SCRIPT}:63)

Root Hashes: (9362{rows}e0734594a74907abf2083737{scale}b)

## BEGIN_GRAPH
IR {{
  %0 = f32[{rows},7331]{{1,0}} xla::device_data(), location=zqsrcfn@zqsrcplace.py:64, device=CPU:0
  %1 = f32[] prim::Constant(), value=0.4271{scale}
  %2 = f32[{rows},7331]{{1,0}} zqsrcops::zqsrcop(%0, %1.1), ROOT=0
}}

## END_GRAPH
"""


XLA_LOG = f"""zqsrcoutput of the program, with hf_zqidAbCdEfGhIjKlMnOpQrStUvWxYz012345
{saved_graph(4, 1)}{saved_graph(4, 1)}{saved_graph(6, 1)}{saved_graph(6, 2)}
[ScheduleSyncTensorsGraph]
TensorsGraphInfo:
  zqsrcstep ({SCRIPT}:70)

Root Hashes: (1436329e82afaefef67b56ba9c737f05)

## BEGIN_GRAPH
HloModule zqsrcgraph.5

ENTRY %zqsrcgraph.5 (p0.1: f32[2]) -> f32[2] {{
  %constant.2 = f32[] constant(0.42713), metadata={{op_type="prim__Constant" \
op_name="ZqsrcNet.1/prim__Constant" source_file="{HOME}/my zqidfolder/zqsrcnet.py" source_line=9}}
  %3 : Tensor = aten::t_copy[source="{HOME}/zqsrcother.py zqsrcinner 25"](%2)
}}

## END_GRAPH
Compilation Analysis: Compilation Cause
Compilation Analysis:   most likely user code trying to access tensor value before mark_step
Compilation Analysis: Graph Info:
Compilation Analysis:   Graph Name: zqsrcnamed
Compilation Analysis:   Graph Hash: 507d309b2d23e1c0ff316e65fbb8d47a
Compilation Analysis: Python Frame Triggered Execution:
Compilation Analysis:   zqsrcloss ({SCRIPT}:196)
Compilation Analysis: {"-" * 80}
[TAG xla_fallback From Thread 7]
Python Frames:
  zqsrcloss ({SCRIPT}:29)

C++ Frames:
*** Begin stack trace ***
\tat::_ops::nonzero::call(at::Tensor const&)
\tzqsrcspace::select(at::Tensor const&)
*** End stack trace ***
Traceback (most recent call last):
  File "{SCRIPT}", line 2, in <module>
    zqsrccode(a, b)
RuntimeError: zqsrcmessage cannot be multiplied
Exception raised from zqsrcraise at {HOME}/zqsrckernel.cpp:205 (most recent call first):
frame #0: <unknown function> + 0x832b02 (0x7ff3fa032b02 in {TORCH}/lib/libc10.so)
frame #1: at::_ops::mm::call(at::Tensor const&) + 0x27e (0x5574 in {TORCH}/lib/libtorch_cpu.so)
frame #2: at::native::matmul(at::Tensor const&) + 0x27e (0x5574 in {TORCH}/lib/libtorch_cpu.so)
frame #3: zqsrcspace::run() + 0x99 (0x557486e52279 in {EXTENSION})
zqidhost7 10.71.3.25 [0] Metric: CompileTime
zqidhost7 10.71.3.25 [0]   TotalSamples: 202
zqidhost7 10.71.3.25 [0]   Accumulator: 06m09s401ms746.001us
zqidhost7 10.71.3.25 [0] Counter: aten::_ctc_loss
zqidhost7 10.71.3.25 [0]   Value: 33
zqidhost7 10.71.3.25 [0] Counter: ZqsrcCounter
zqidhost7 10.71.3.25 [0]   Value: 2
"""

CONSOLE_LOG = "".join(
    f"I1225 04:06:29.020000 18130 torch/fx/experimental/symbolic_shapes.py:8488] [0/0] {line}\n"
    for line in [
        f"eval Eq(s77, 6) [guard added] zqsrccode(x)  # {SCRIPT}:4 in zqsrcstep",
        "User Stack (most recent call last):",
        f'  File "{SCRIPT}", line 4, in zqsrcstep',
        "    zqsrccode(x)",
        "",
        "C++ stack trace:",
        f'  File "{HOME}/zqsrckernel.cpp", line 9, in zqsrcspace::run()',
        '  File "??", line 0, in at::native::flatten(at::Tensor const&, long, long)',
        '  File "??", line 0, in at::_ops::view::call(at::Tensor const&, c10::ArrayRef<long>)',
    ]
)


def public(name):
    return "own" if re.search("zqsrc|anonName", name, re.IGNORECASE) else name


def diagnosis(log, level):
    found = answer("ops", log)
    graphs = found.get("graphs") or {"lines": [], "runs": []}
    has_text = level != "structure"
    return {
        "calls": sorted(
            (public(op["name"]), op["is_fallback"], op["count"], op["python"], op["cpp"])
            for op in found["ops"]
        ),
        "callers": sorted(
            (line["place"]["line"], public(caller["function"]), caller["count"])
            for op in found["ops"]
            for line in op["lines"]
            for caller in line["callers"]
        ),
        "forcing": [
            (each["place"]["line"], each["cause"], each["compiles"], each["executions"])
            for each in graphs["lines"]
        ],
        "repeats": [each["repeat_of"] for each in graphs["runs"]],
        "changes": has_text and re.findall(r"`f32[^`]*` became `f32[^`]*`", json.dumps(graphs)),
        "metrics": [
            (public(each["name"]), each["value"], each["samples"])
            for each in (found.get("metrics") or {"metrics": []})["metrics"]
        ],
    }


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("text", [op_trace(), XLA_LOG, CONSOLE_LOG], ids=["ops", "xla", "console"])
def test_canaries_go_and_the_diagnosis_stays(tmp_path, text, level):
    log, redacted = tmp_path / "in/log", tmp_path / "log"
    log.parent.mkdir()
    log.write_text(text)
    output("redact", log, "-o", redacted, "--level", level)
    left = redacted.read_text().lower()
    assert not re.findall(r"\w*zqid\w*|10\.71\.3\.25", left)
    if level == "identity":
        assert set(re.findall(r"zqsrc\w+", left)) == set(re.findall(r"zqsrc\w+", text.lower()))
    else:
        assert not re.findall(r"zqsrc\w*|0\.4271", left)
    assert ("7331" in left) == ("7331" in text and level != "structure")

    expected = diagnosis(log, level)
    assert expected["callers"]
    assert diagnosis(redacted, level) == expected


@pytest.mark.parametrize(
    ("text", "views"),
    [(op_trace(), {"ops"}), (XLA_LOG, {"graphs", "artifacts", "overview"})],
    ids=["ops", "xla"],
)
def test_the_report_points_to_views_that_the_format_has(tmp_path, text, views):
    (tmp_path / "log").write_text(text)
    findings = {each["kind"]: each for each in answer("privacy", tmp_path / "log")["findings"]}
    assert {"user_name", "path", "source_line", "identifier", "architecture"} <= set(findings)
    places = [place for each in findings.values() for place in each["places"]]
    assert {place["target"]["view"] for place in places} == views
    for place in findings["user_name"]["places"]:
        assert place["example"] in text.splitlines()[place["line"] - 1]
