"""Kernels are traced to their calls, ops and source lines."""

import gzip
import json

import pytest
from harness import FIXTURES, SHARED, answer, only_log, output, run, text_of

GOLDENS = sorted(SHARED.glob("corpus-public/tlparse/*provenance*.expected.json")) if SHARED else []


def lines_of(log, artifact):
    return output("cat", log, artifact).decode().split("\n")


def test_each_kernel_has_its_call_ops_and_source_lines():
    log = only_log("2.14/provenance")
    (traced,) = answer("provenance", log)["outputs"]
    assert (traced["pass"], traced["has_node_map"], traced["notes"]) == ("inference", True, [])
    assert [
        (kernel["name"], kernel["handle"], [frame["line"] for frame in kernel["sources"]])
        for kernel in traced["kernels"]
    ] == [
        ("extern_kernels.addmm", 1, [16]),
        ("cpp_fused_mul_relu_sigmoid_0", 2, [16, 17]),
        ("extern_kernels.addmm", 3, [18]),
        ("cpp_fused__softmax_add_1", 4, [18, 19]),
    ]
    code = lines_of(log, traced["code"])
    for kernel in traced["kernels"]:
        (call,) = kernel["calls"]
        assert code[call - 1].lstrip().startswith(kernel["name"] + "(")
        assert code[call - 2].endswith(f"{kernel['name']}:{kernel['handle']}")
    fused = traced["kernels"][1]
    assert fused["ops"] == ["aten.relu", "aten.sigmoid", "aten.mul.Tensor"]
    assert code[fused["definition"] - 1].startswith(fused["name"] + " = ")
    assert b"provenance.py:17 in forward" in output("provenance", log)


@pytest.mark.parametrize(
    "log",
    [
        only_log("2.14/train_inductor"),
        FIXTURES.parent / "torch_logs/2.14/graphs_and_code.stderr.gz",
    ],
    ids=["trace", "console"],
)
def test_without_a_map_both_passes_list_their_kernels_and_say_how_to_record_one(log):
    forward, backward = answer("provenance", log)["outputs"]
    assert (forward["pass"], backward["pass"]) == ("forward", "backward")
    assert forward["pre_grad"] == backward["pre_grad"] is not None
    assert (len(forward["kernels"]), len(backward["kernels"])) == (4, 6)
    assert [frame["line"] for frame in forward["kernels"][0]["sources"]] == [17]
    assert output("provenance", log).count(b"INDUCTOR_PROVENANCE=1") == 1


def test_a_damaged_map_is_named_and_the_kernels_are_still_listed():
    log = text_of("2.14/provenance").replace(b'\t{"preToPost"', b"\t{preToPost")
    (traced,) = answer("provenance", "-", input=log)["outputs"]
    assert traced["notes"][0].startswith("The node map is damaged")
    assert len(traced["kernels"]) == 4


def test_a_log_without_inductor_and_an_unknown_compile_are_explained():
    log = only_log("2.14/graph_breaks")
    assert b"No generated code is logged" in output("provenance", log)
    refused = run("provenance", log, "--compile", "99/0")
    assert refused.returncode == 2
    assert b"99/0" in refused.stderr


@pytest.mark.skipif(not SHARED, reason="needs a log with Triton kernels")
def test_comments_link_triton_kernels_as_the_map_does():
    path = SHARED / "corpus-public/tlparse/inductor_provenance_jit_debug_handle_log.txt.gz"
    log = gzip.decompress(path.read_bytes())

    def nodes(text):
        kernels = answer("provenance", "-", input=text)["outputs"][0]["kernels"]
        return [(each["calls"], each["nodes"]) for each in kernels if "triton" in each["name"]]

    assert len(nodes(log)) == 3
    assert nodes(log.replace(b"tracking_node_mappings", b"other")) == nodes(log)


@pytest.mark.parametrize("golden", GOLDENS, ids=lambda path: path.name.split(".")[0])
def test_calls_and_nodes_are_on_the_lines_that_tlparse_finds(golden):
    log = golden.with_name(golden.name.replace("expected.json", "txt.gz"))
    (maps,) = filter(None, json.loads(golden.read_text())["lineMappings"].values())
    (traced,) = answer("provenance", log)["outputs"]
    graph = lines_of(log, traced["post_grad"])
    # tlparse leaves off the empty line that C++ code begins with.
    skipped = int(lines_of(log, traced["code"])[0] == "")
    assert {
        call - skipped: set(kernel["nodes"])
        for kernel in traced["kernels"]
        for call in kernel["calls"]
    } == {
        int(call): {graph[line - 1].split(":")[0].strip() for line in lines}
        for call, lines in (maps["cppCodeToPost"] | maps["pyCodeToPost"]).items()
    }
