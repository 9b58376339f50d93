"""The errors and warnings that people paste, in the forms in which they paste them."""

import gzip
import json
import re

import pytest
from harness import ROOT, SHARED, answer, output, record, run

PASTES = ROOT / "tests/fixtures/pastes"

# The one root's rule, the user's line, and some words of its message.
ANSWERS = {
    "chained-in-handler": ("out-of-memory", "cache.py:11", "outside any compiled code"),
    "classless-message": ("missing-triton", None, "working triton installation"),
    "colab-old-gpu": ("old-gpu", "<ipython-input-7-0a1b2c3d4e5f>:5", "Tesla P100"),
    "cudagraph-skip": ("cudagraph-skip", "loss.py:35", "`cpu device (arg3_1)`"),
    "extension-warning": ("opaque-function", None, "scanlib.PyCapsule.scan"),
    "faulthandler": ("crashed-process", "solve.py:19", "Segmentation fault"),
    "fullgraph-branch": ("tensor-branch", "net.py:22", "Data-dependent branching"),
    "ipython-checkpoint": ("wrapper-checkpoint", "Cell In[4]:3", "_orig_mod.head.weight"),
    "native-timeout": ("collective-timeout", None, "heard of rank 3 is a compile"),
    "onnx-summary": ("export-data-dependent", "head.py:73", "Eq(u0, 0)"),
    "overwritten-output": ("overwritten-output", "unroll.py:12", "overwritten"),
    "pytest-double-backward": ("double-backward", "test_critic.py:18", "double backward"),
    "report-long-path": ("long-path", None, "No such file or directory"),
    "rich-donated-buffers": ("donated-buffers", "weigh.py:57", "donated buffers"),
    "server-missing-headers": ("python-headers", "small.py:64", "Python.h"),
    "torchrun-report": ("eager-error", "pretrain.py:88", "7 rows, and 8 were expected"),
    "trimmed-limit": ("recompile-limit", "mix.py:27", "after 16 compiles"),
}


def pasted(name):
    return (PASTES / f"{name}.txt").read_text()


def summary_of(text):
    return answer("summary", "-", input=text.encode())


def roots(summary):
    return [
        each for each in summary["findings"] if not each["caused_by"] and each["severity"] != "info"
    ]


def line_of(finding):
    place = finding["user_place"]
    return place and f"{place['short_file']}:{place['line']}"


def diagnosis(text):
    return [(each["rule"], line_of(each)) for each in roots(summary_of(text))]


@pytest.mark.parametrize("name", sorted(path.stem for path in PASTES.glob("*.txt")))
def test_a_paste_has_one_cause_at_the_users_line(name):
    rule, line, words = ANSWERS[name]
    (root,) = roots(summary_of(pasted(name)))
    assert (root["rule"], line_of(root)) == (rule, line)
    assert words in root["message"]
    if root["severity"] == "error":
        checks = json.loads(run("check", PASTES / f"{name}.txt", "--json").stdout)["checks"]
        assert {each["name"] for each in checks if not each["passed"]} & {"errors", "failures"}


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


def cut_at(width):
    return each_line(lambda line: "\n".join(re.findall(f".{{1,{width}}}", line)))


def as_docker_logs(text):
    entries = ({"log": line, "stream": "stderr"} for line in text.splitlines(keepends=True))
    return "".join(json.dumps(entry) + "\n" for entry in entries)


AS_SAVED = {
    "trailing spaces": each_line(lambda line: line + "  "),
    "padded to a width": each_line(lambda line: line.ljust(400)),
    "CR": lambda text: text.replace("\n", "\r"),
    "Docker": as_docker_logs,
    "80 columns": cut_at(80),
    "120 columns": cut_at(120),
}
AS_PASTED = AS_SAVED | {
    "lost indentation": each_line(str.lstrip),
    "indented": each_line(lambda line: "    " + line),
    "quoted": each_line(lambda line: f"> {line}".rstrip()),
    "fenced": lambda text: f"It fails:\n```\n{text}```\nAny idea?\n",
    "lost first line": lambda text: text.partition("\n")[2],
    "curly quotes": lambda text: re.sub(r'File "(.*?)"', r"File “\1”", text),
    "ray": each_line(lambda line: f"\x1b[36m(Worker pid=9)\x1b[0m {line}"),
    "vllm": each_line(lambda line: f"ERROR 03-01 10:00:00 [core.py:1] {line}"),
    "unknown logger": each_line(lambda line: f"10:00:00.120 [app/STDERR] {line}"),
    "pytest": each_line(lambda line: "E   " + line),
    "double spaced": each_line(lambda line: line + "\n"),
    "repr": lambda text: f"job failed: {text!r}\n",
    "printed twice": lambda text: text + text,
}


@pytest.mark.parametrize("form", AS_PASTED)
@pytest.mark.parametrize("name", ["fullgraph-branch", "overwritten-output"])
def test_the_form_of_a_traceback_changes_nothing(name, form):
    assert diagnosis(AS_PASTED[form](pasted(name))) == [ANSWERS[name][:2]]


@pytest.mark.parametrize("form", AS_SAVED.values(), ids=AS_SAVED)
@pytest.mark.parametrize("program", ["breaks", "limit"])
def test_the_form_of_console_output_changes_nothing(program, form):
    log = ROOT / f"tests/fixtures/torch_logs/2.14/{program}.stderr.gz"
    text = gzip.decompress(log.read_bytes()).decode()
    assert diagnosis(form(text)) == diagnosis(text) != []


@pytest.mark.parametrize(
    "kept", [r"\[__", r"\[\d+/\d+\] \[__", "torch/_dynamo", "(?<=recompiles] )"]
)
@pytest.mark.parametrize("trimmed_lines", [1, 3])
def test_a_prefix_may_be_trimmed_anywhere(kept, trimmed_lines):
    prefix = "V0301 10:00:00.000000 7 torch/_dynamo/guards.py:9] [0/1] [__recompiles] "
    lines = [
        "Recompiling function step in /home/user/a.py:4",
        "    triggered by the following guard failure(s):",
        "    - 0/0: tensor 'x' size mismatch at index 0. expected 4, actual 6",
    ]
    start = re.search(kept, prefix).start()
    prefixes = [prefix[start:]] * trimmed_lines + [prefix] * (3 - trimmed_lines)
    text = "".join(f"{lead}{line}\n" for lead, line in zip(prefixes, lines, strict=True))
    (finding,) = summary_of(text)["findings"]
    assert finding["message"] == "`step` recompiled once: `x` dimension 0 went from 4 to 6."


MISMATCH = "tensor 'x' size mismatch at index 0. expected 4, actual 8"


@pytest.mark.parametrize(
    "text",
    [
        f"- 0/0: {MISMATCH}\n",
        f"    - {MISMATCH}\n",
        f"0/0: {MISMATCH}",
        f"I get this:\n```\n{MISMATCH}\n```\n",
        f"triggered by the following guard failure(s):\n- 0/0: {MISMATCH}\n",
        f"(Worker pid=9)     - 0/0: {MISMATCH}\n",
    ],
)
def test_a_guard_failure_needs_no_heading(text):
    (finding,) = summary_of(text)["findings"]
    assert finding["message"] == "A function recompiled once: `x` dimension 0 went from 4 to 8."
    assert "mark_dynamic(x, 0)" in json.dumps(finding["remedies"])
    assert "unknown function" not in json.dumps(finding)


def test_guard_failures_alone_are_told_apart_by_their_ids():
    log = ROOT / "tests/fixtures/torch_logs/2.14/recompile_causes.stderr.gz"
    text = gzip.decompress(log.read_bytes()).decode()
    whole, bare = summary_of(text), summary_of("\n".join(re.findall(r"    - .*", text)))
    assert bare["compile_ids"] == whole["compile_ids"]
    assert [(each["rule"], each["count"]) for each in bare["findings"]] == [
        (each["rule"], each["count"]) for each in whole["findings"]
    ]


@pytest.mark.parametrize("lost_lines", [1, 2])
def test_a_limit_needs_neither_prefix_nor_heading(lost_lines):
    lines = [line.partition("[3/16] ")[2] for line in pasted("trimmed-limit").splitlines(True)]
    assert [rule for rule, _ in diagnosis("".join(lines[lost_lines:]))] == ["recompile-limit"]


def test_a_repeated_break_is_counted_without_its_prefix():
    log = ROOT / "tests/fixtures/torch_logs/2.14/breaks.stderr.gz"
    text = gzip.decompress(log.read_bytes()).decode()
    bare = re.sub(r"(?m)^[VW]\d.*?\] \[[\d/_]+\] (\[__graph_breaks\] )?", "", text)
    assert summary_of(bare)["counts"]["graph_breaks"] == summary_of(text)["counts"]["graph_breaks"]


def test_a_programs_own_steps_are_no_guard_failures():
    text = "torch 2.9\n3/10: loss < 0.1\n- 4/10: saved the model\n"
    assert summary_of(text)["findings"] == []


def test_a_violated_constraint_is_no_guard_failure():
    text = (
        "torch._dynamo.exc.UserError: Constraints violated (rows)!\n"
        "  - Not all values of rows = L['x'].size()[0] in the specified range are valid.\n"
    )
    assert [each["kind"] for each in summary_of(text)["findings"]] == ["failure"]


SMS = "Not enough SMs to use max_autotune_gemm mode\n"
TF32 = (
    "/env/site-packages/torch/_inductor/compile_fx.py:1: UserWarning: TensorFloat32 tensor cores "
    "for float32 matrix multiplication available but not enabled.\n"
)
HARMLESS = {
    "no id": f"W0301 10:00:00.000000 7 torch/_inductor/utils.py:1] {SMS}",
    "first compile": f"W0301 10:00:00.000000 7 torch/_inductor/utils.py:1] [0/0] {SMS}",
    "later compile": f"W0301 10:00:00.000000 7 torch/_inductor/utils.py:1] [0/1] {SMS}",
    "basic format": f"WARNING:torch._inductor.utils:{SMS}",
    "Python's": f"{TF32}  warnings.warn(\n",
    "Python's, without its code": TF32,
}


@pytest.mark.parametrize("warning", HARMLESS.values(), ids=HARMLESS)
def test_a_harmless_warning_hides_no_complaint(warning):
    for complaint in ("export failure: the graph has a cycle\n", pasted("classless-message")):
        (alone,) = roots(summary_of(complaint))
        for text in (warning + complaint, complaint + warning):
            assert [each["message"] for each in roots(summary_of(text))] == [alone["message"]]
            assert run("check", "-", input=text.encode()).returncode == 1


def test_the_id_on_a_harmless_warning_is_no_recompile():
    for text in (HARMLESS["later compile"], HARMLESS["first compile"] + HARMLESS["later compile"]):
        assert [each["severity"] for each in summary_of(text)["findings"]] == ["info"]


def test_no_number_is_stated_that_the_text_lacks():
    alone = summary_of("torch._dynamo.exc.FailOnRecompileLimitHit: recompile_limit reached\n")
    (limit,) = alone["findings"]
    assert not re.search(r"\d", limit["message"] + limit["next_step"])
    assert not [
        each
        for each in summary_of(pasted("trimmed-limit"))["findings"]
        if "once" in each["message"]
    ]


def test_each_limit_of_pytorch_2_0_keeps_its_own_reason():
    warning = (
        "[2023-02-03 10:00:0{0},000] torch._dynamo.convert_frame: [WARNING] "
        "torch._dynamo hit config.cache_size_limit (64)\n   function: '{1}' (/home/user/a.py:{0})\n"
        "   reasons:  [\"tensor '{1}_in' size mismatch at index 0. expected 5{0}, actual 7{0}\"]\n"
    )
    found = roots(summary_of(warning.format(1, "gather") + warning.format(2, "route")))
    assert [re.findall(r"`(\w+)_in`", each["message"]) for each in found] == [["gather"], ["route"]]


def test_warnings_that_no_rule_knows_are_not_merged():
    text = "a.py:1: UserWarning: torch is odd\n  f()\nb.py:2: UserWarning: quite another\n  g()\n"
    assert [each["count"] for each in summary_of(text)["findings"]] == [1, 1]


@pytest.mark.parametrize(
    "lead",
    ["*** ", "FAILED tests/test_a.py::test_b - ", "ERROR:root:", 'File "a.py", line 3, in f g() '],
)
def test_an_exception_may_follow_other_words_on_its_line(lead):
    (finding,) = summary_of(f"{lead}ValueError: 3 of 4\n")["findings"]
    assert finding["message"] == "ValueError was raised: 3 of 4."


@pytest.mark.parametrize(
    "file",
    [r"C:\Python310\lib\ast.py", "/opt/env/bin/torchrun", "/tmp/a/c" + "x" * 51 + ".py"],
)
def test_what_is_installed_or_generated_is_not_the_users(file):
    frames = f'  File "fit.py", line 3, in f\n    g()\n  File "{file}", line 9, in g\n    h()\n'
    assert diagnosis(frames + "KeyError: 1\n")[0][1] == "fit.py:3"


def test_a_cut_is_no_divergence_of_ranks():
    line = "[rank{}]:W0301 10:00:00.000000 {} torch/_dynamo/tensor.py:1] [7/0] {}\n"
    warning = [
        "Graph break from `Tensor.item()`, consider setting:",
        "Graph break: from user code at:",
        '  File "/home/user/a.py", line 5, in rate',
        "    return hits.item()",
    ]
    text = "".join(line.format(1, 11, each) for each in warning[1:])
    text += "".join(line.format(0, 10, each) for each in warning)
    assert [each["kind"] for each in summary_of(text)["findings"]] == ["graph_break"]


def test_ranks_differ_in_a_piece_of_a_log_only_as_they_do_in_all_of_it():
    log = ROOT / "tests/fixtures/torch_logs/2.14/torchrun.stderr.gz"
    lines = gzip.decompress(log.read_bytes()).decode().splitlines(keepends=True)

    def differences(piece):
        findings = summary_of("".join(piece))["findings"]
        return [each["message"] for each in findings if each["rule"] == "rank-divergence"]

    assert differences(lines)
    for at in range(3, len(lines) - 30, 10):
        for message in differences(lines[:at]) + differences(lines[at:]):
            assert message.startswith("Rank 2 made an extra recompile"), at


@pytest.mark.parametrize(
    ("text", "rule", "line"),
    [
        ("KeyError: torch.complex128\n", "complex-numbers", None),
        ("a.py:3: UserWarning: tracing failed, so torch goes on\n", "warned-failure", "a.py:3"),
        ("a.py:3: \nUserWarning: tracing failed, so torch goes on\n", "warned-failure", "a.py:3"),
        (
            "1. Data dependent error.\n"
            "    When exporting, we were unable to evaluate the value of `u0 > 2`.\n"
            "    This occurred at the following user stacktrace: \n"
            "        File /home/user/a.py, lineno 12, in forward\n"
            "            if kept > 2:\n",
            "export-data-dependent",
            "a.py:12",
        ),
        (
            pasted("overwritten-output")
            + "\nThe above exception was the direct cause of the following exception:\n"
            "\nTraceback (most re",
            *ANSWERS["overwritten-output"][:2],
        ),
    ],
    ids=[
        "class in the pattern",
        "warning of a failure",
        "broken warning",
        "draft export",
        "cut heading",
    ],
)
def test_a_scrap_is_diagnosed(text, rule, line):
    assert diagnosis(text) == [(rule, line)]


@pytest.mark.parametrize(
    ("frame", "rule", "advice"),
    [
        ("nn/modules/linear.py", "eager-error", "nothing in its stack is compiled"),
        ("_inductor/output_code.py", "running-error", 'backend="aot_eager"'),
        ("_dynamo/symbolic_convert.py", "compile-error", "TORCHDYNAMO_DISABLE=1"),
        ("export/_trace.py", "export-error", "draft_export"),
    ],
)
def test_an_unknown_error_says_whether_compiled_code_has_a_part(frame, rule, advice):
    (finding,) = summary_of(
        'Traceback (most recent call last):\n  File "/home/user/a.py", line 3, in f\n    g()\n'
        f'  File "/opt/site-packages/torch/{frame}", line 9, in g\n    raise Odd\nlib.Odd: 3 of 4\n'
    )["findings"]
    assert (finding["rule"], line_of(finding)) == (rule, "a.py:3")
    assert "Odd was raised" in finding["message"]
    assert "3 of 4" in finding["message"]
    assert advice in finding["next_step"]


@pytest.mark.parametrize(
    ("traced", "advice"),
    [
        ("/home/user/a.py", "move this line"),
        ("/opt/site-packages/timm/layers.py", "Upgrade PyTorch and timm"),
        (None, "does not show which line"),
    ],
)
def test_a_way_round_a_bug_fits_whose_line_meets_it(traced, advice):
    text = (
        '  File "/opt/site-packages/torch/_dynamo/variables/lists.py", line 9, in getitem\n'
        "    assert isinstance(index, int)\nAssertionError:\n"
    )
    if traced:
        text += f'\nfrom user code:\n   File "{traced}", line 4, in pick\n    return rows[at]\n'
    (finding,) = summary_of(text)["findings"]
    assert finding["rule"] == "dynamo-bug"
    assert advice in finding["next_step"]


@pytest.mark.parametrize(
    "text",
    [
        "export failure: the graph has a cycle\n",
        "**torch._dynamo.exc.Unsupported: dynamic shape operator: aten.nonzero.default**\n",
        'Set TORCH_LOGS="+dynamo" and TORCHDYNAMO_VERBOSE=1 for more information\n',
        "Process finished with exit code -1073741819 (0xC0000005)\n",
        json.dumps({"name": "KeyError", "stack": pasted("chained-in-handler")}, indent=1),
    ],
)
def test_a_lone_complaint_is_an_error_in_any_words(text):
    assert roots(summary_of(text))[0]["kind"] == "error"


def test_a_name_from_the_error_cannot_carry_code_into_a_remedy():
    text = "AttributeError: torch._dynamo.config.gone`;rm$(x) does not exist\n"
    assert "`gone`." in summary_of(text)["findings"][0]["next_step"]


def test_an_export_gets_no_advice_about_fullgraph():
    (finding,) = summary_of(pasted("onnx-summary"))["findings"]
    advice = " ".join(each["text"] for each in finding["remedies"])
    assert "dynamo=False" in advice
    assert "fullgraph" not in advice


METRICS = {"co_name": "f", "graph_op_count": 1, "guard_count": 1}
COMPILE = {"frame_id": 0, "frame_compile_id": 0, "attempt": 0}
HEALTHY = record({"compilation_metrics": METRICS} | COMPILE)


@pytest.mark.parametrize(
    "line",
    [
        "E0301 10:00:00.000000 7 torch/_inductor/graph.py:1] [0/0] Something odd happened",
        "[E301 10:00:00.000000000 socket.cpp:9] Something odd happened",
        "2026-03-01 10:00:00 - app - ERROR - Something odd happened",
        "Segmentation fault (core dumped)",
        "ZeroDivisionError: division by zero",
    ],
)
def test_any_error_beside_a_healthy_trace_fails_the_check(line, tmp_path):
    (tmp_path / "trace.log").write_bytes(HEALTHY)
    assert run("check", tmp_path).returncode == 0
    (tmp_path / "console.txt").write_text(f"step 1\n{line}\n")
    assert not answer("summary", tmp_path)["healthy"]
    assert run("check", tmp_path).returncode == 1
    assert run("check", tmp_path, "--max-errors", 1).returncode == 0


def test_harmless_lines_and_a_programs_own_figures_pass_the_check(tmp_path):
    prefix = "E0301 10:00:00.000000 7 torch/_inductor/select_algorithm.py:1] [0/0] "
    (tmp_path / "trace.log").write_bytes(HEALTHY)
    (tmp_path / "console.txt").write_text(
        f"{prefix}Runtime error during autotuning:\n{prefix}out of resource: shared memory\n"
        f"{prefix}Ignoring this choice.\nError: 0.25\nMeanSquaredError: 0.02\nEPOCH ERROR RATE\n"
    )
    summary = answer("summary", tmp_path)
    assert [(each["rule"], each["severity"]) for each in summary["findings"]] == [
        ("dropped-candidate", "info")
    ]
    assert run("check", tmp_path).returncode == 0


def test_a_baseline_knows_its_errors_unless_it_is_older_than_they_are(tmp_path):
    run_folder, baseline = tmp_path / "run", tmp_path / "baseline.json"
    run_folder.mkdir()
    (run_folder / "trace.log").write_bytes(HEALTHY)
    output("check", run_folder, "--write-baseline", baseline)
    (run_folder / "console.txt").write_text(pasted("chained-in-handler"))
    assert run("check", run_folder, "--baseline", baseline).returncode == 1
    older = {
        key: value for key, value in json.loads(baseline.read_text()).items() if key != "errors"
    }
    baseline.write_text(json.dumps(older))
    output("check", run_folder, "--baseline", baseline)
    output("check", run_folder, "--write-baseline", baseline)
    output("check", run_folder, "--baseline", baseline)


def test_a_baseline_that_lacks_a_functions_name_still_passes_its_text(tmp_path):
    entries = {"failures": [{"reason": "limit", "line": 0}], "recompiles": [{"line": 0}]}
    (tmp_path / "baseline.json").write_text(json.dumps({"tlview_baseline": 1} | entries))
    output("check", PASTES / "trimmed-limit.txt", "--baseline", tmp_path / "baseline.json")


def test_a_message_keeps_the_quotes_at_its_ends():
    said = "'<' not supported between instances of 'NoneType' and 'int'"
    assert said in summary_of(f"TypeError: {said}\n")["findings"][0]["message"]


def test_only_a_call_of_warn_is_taken_for_one():
    (finding,) = summary_of(
        "a.py:3: UserWarning: Dynamo does not know how to trace the builtin `scan.run.` "
        "This function is either a Python builtin (e.g. _warnings.warn) or an extension.\n"
    )["findings"]
    assert finding["rule"] == "opaque-function"
    assert "warnings.warn" not in finding["next_step"]


def test_an_unknown_error_keeps_the_advice_in_its_message():
    text = "RuntimeError: no such part\n\nParts: a, b\nPlease pass its name as `part`.\n"
    assert summary_of(text)["findings"][0]["message"].endswith("Please pass its name as `part`.")


def test_an_error_survives_a_digest_and_loses_its_message_to_redaction(tmp_path):
    paste = PASTES / "torchrun-report.txt"
    output("digest", paste, "-o", tmp_path / "digest")
    assert roots(answer("summary", tmp_path / "digest")) == roots(answer("summary", paste))
    output("redact", paste, "--level", "source", "-o", tmp_path / "redacted.log")
    assert "7 rows" not in (tmp_path / "redacted.log").read_text()
    assert "ValueError" in roots(answer("summary", tmp_path / "redacted.log"))[0]["message"]


@pytest.mark.parametrize("level", ["identity", "source", "structure"])
def test_a_crash_beside_a_trace_survives_redaction(tmp_path, level):
    (tmp_path / "run").mkdir()
    (tmp_path / "run/trace.log").write_bytes(HEALTHY)
    (tmp_path / "run/console.txt").write_text(pasted("chained-in-handler"))
    output("redact", tmp_path / "run", "--level", level, "-o", tmp_path / "redacted.log")
    (finding,) = answer("summary", tmp_path / "redacted.log")["findings"]
    assert (finding["kind"], finding["user_place"]["line"]) == ("error", 11)


def test_a_cpp_stack_is_no_second_error():
    log = ROOT / "tests/fixtures/xla/2.14/cpp_stacktrace_addr2line.txt.gz"
    summary = answer("summary", log)
    (root,) = roots(summary)
    assert root["message"].endswith("cannot be multiplied (2x3 and 4x5).")
    assert summary["verdict"] == "1 serious problem."
    assert "lazy" not in summary["has"]


def test_a_timeout_keeps_its_cause_above_a_cpp_stack():
    timeout = pasted("native-timeout").splitlines()[1]
    stack = (
        "Exception raised from checkTimeout at ProcessGroupNCCL.cpp:618 (most recent call first):\n"
        "frame #0: c10::Error::Error(c10::SourceLocation) + 0x96 (0x7f00 in /lib/libc10.so)\n"
    )
    summary = summary_of(f"{timeout}\n{stack}")
    assert [each["rule"] for each in roots(summary)] == ["collective-timeout"]
    assert summary["verdict"] == "1 serious problem."


def test_a_cpp_stack_hides_no_complaint():
    frame = "frame #0: c10::Error::Error(c10::SourceLocation) + 0x96 (0x7f00 in /lib/libc10.so)"
    (root,) = roots(summary_of(f"The launch failed\n{frame}\n"))
    assert root["message"] == "The log says: The launch failed."


def test_failures_lists_what_was_printed():
    (printed,) = answer("failures", PASTES / "overwritten-output.txt")["printed"]
    assert (printed["type"], printed["line"]) == ("RuntimeError", 1)
    assert [each["line"] for each in printed["user_stack"]] == [31, 12]
    assert b"Rule: overwritten-output" in output("failures", PASTES / "overwritten-output.txt")


def test_failures_that_differ_in_a_temporary_path_are_one():
    reason = (
        "backend='inductor' raised:\nCalledProcessError: Command '['gcc', '/tmp/tmp{}/main.c']'"
    )
    log = b""
    for frame, name in enumerate("abc"):
        metrics = {
            "co_name": name,
            "fail_type": "BackendCompilerFailed",
            "fail_reason": reason.format(name * 8),
        }
        log += record({"compilation_metrics": metrics} | COMPILE | {"frame_id": frame})
    (finding,) = answer("summary", "-", input=log)["findings"]
    assert (finding["rule"], finding["count"]) == ("driver-build", 3)


@pytest.mark.parametrize(
    ("name", "payload", "rule", "words"),
    [
        ("eager_compile_backwards_failure", "KeyError: 'u7'", "backward-will-fail", "u7"),
        ("compile_worker_sidecar_death", "sidecar pid=5 returncode=-9", "dead-worker", "-9"),
        ("inductor_spmd_graph_mismatch", "rank 1 has 9 nodes", "graphs-differ", "9 nodes"),
        ("aotautograd_cache_pickle_failure", '{"error": "local f"}', "unsaved-graph", "local f"),
        ("precompile_cache_bypass", '{"_reason": "odd guard"}', "precompile-bypass", "odd guard"),
    ],
)
def test_trouble_that_a_trace_records_is_a_finding(name, payload, rule, words):
    log = HEALTHY + record({"artifact": {"name": name, "encoding": "string"}} | COMPILE, payload)
    (finding,) = answer("summary", "-", input=log)["findings"]
    assert finding["rule"] == rule
    assert words in finding["message"]


def test_recordings_belong_to_the_compile_that_their_arguments_name():
    log = HEALTHY
    for tick in range(60):
        event = {"name": "CUDAGraphNode.record", "ts": 1000 * tick, "args": {"compile_id": "0/0"}}
        log += record({"chromium_event": {}}, json.dumps(event | {"ph": "BE"[tick % 2]}))
    (finding,) = answer("summary", "-", input=log)["findings"]
    assert finding["message"] == "The CUDA graph of `f` was recorded 30 times."
    assert not [note for note in answer("time", "-", input=log)["notes"] if "outside" in note]


@pytest.mark.parametrize(
    ("said", "rule", "advice"),
    [
        ("s due to mutated inputs (1 instances). Found from : ", "cudagraph-skip", "mark_static"),
        ("s due to cpp-wrapper does not support graph partition yet", "cudagraph-skip", "= False"),
        (" due to function 0 exceeding max re-recording limit (=128)", "many-recordings", "Pad"),
    ],
)
def test_a_skip_at_run_time_needs_no_compile(said, rule, advice):
    prefix = "W0301 10:00:00.000000 7 torch/_inductor/cudagraph_utils.py:1] [__cudagraphs] "
    (finding,) = summary_of(f"{prefix}skipping cudagraph{said}\n")["findings"]
    assert finding["rule"] == rule
    assert advice in finding["next_step"]
    assert "graph_partition = True" not in json.dumps(finding)


SHARED_PASTES = json.loads((SHARED / "corpus/pastes/expected.json").read_text()) if SHARED else []
GENERAL = {"compile-error", "eager-error", "running-error", "error-line", "unknown-warning"}


@pytest.mark.parametrize("case", SHARED_PASTES, ids=lambda case: case["file"])
def test_a_shared_paste_has_a_known_cause_at_its_line(case):
    first = answer("summary", SHARED / "corpus/pastes" / case["file"])["findings"][0]
    assert first["rule"] not in GENERAL
    if case["line"]:
        place = first["user_place"] or first["place"]
        assert (place["file"], place["line"]) == (case["user_file"], case["line"])


MESSAGES = [line.split("\t", 1) for line in (PASTES / "messages.tsv").read_text().splitlines()]


@pytest.mark.parametrize(("rule", "text"), MESSAGES, ids=range(len(MESSAGES)))
def test_a_message_gets_the_rule_of_its_kind(rule, text):
    findings = summary_of(text.replace("\\n", "\n") + "\n")["findings"]
    assert next(each["rule"] for each in findings if not each["caused_by"]) == rule


EXPLAINED = """\
Graph Break Count: 2
Break Reasons:
  Break Reason 1:
    Reason: generic_jump TensorVariable()
    User Stack:
      <FrameSummary file /home/user/a.py, line 7 in step>
  Break Reason 2:
    Reason: Unsupported Tensor.item() call with capture_scalar_outputs=False
  Explanation: It is off.
    User Stack:
      <FrameSummary file /home/user/a.py, line 20 in forward>
      <FrameSummary file /home/user/a.py, line 9 in score>
Ops per Graph:
  Ops 1:
    <built-in function mul>
"""
USER_FRAME = '  File "/home/user/a.py", line 5, in f\n    total = x.item()\n'
SURVIVED = (
    'Traceback (most recent call last):\n  File "/env/site-packages/xformers/__init__.py", line 57,'
    " in _is_triton_available\n    import triton\nModuleNotFoundError: No module named 'triton'\n"
)
SCRAPS = {
    "explain": (EXPLAINED, [("tensor-branch", "a.py:7"), ("tensor-to-number", "a.py:9")]),
    "break of 2.0": (
        "[2023-05-01 10:00:00,000] torch._dynamo.symbolic_convert.__graph_breaks: [DEBUG] Graph "
        f"break: Tensor.item from user code at {USER_FRAME}",
        [("tensor-to-number", "a.py:5")],
    ),
    "break of 2.0 with no option": (
        "[2023-05-01 10:00:00,000] torch._dynamo.output_graph: [WARNING] Graph break: Tensor.item "
        f"from user code at:\n{USER_FRAME}",
        [("tensor-to-number", "a.py:5")],
    ),
    "repr of explain's reasons": (
        "[GraphCompileReason(reason='Tensor.item', user_stack=[<FrameSummary file a.py, line 2 in "
        "g>, <FrameSummary file a.py, line 5 in f>], graph_break=True), GraphCompileReason(reason="
        "'generic_jump TensorVariable()', user_stack=[<FrameSummary file a.py, line 8 in f>])]\n",
        [("tensor-to-number", "a.py:5"), ("tensor-branch", "a.py:8")],
    ),
    "a line's number as a link": (
        "torch._dynamo.exc.Unsupported: Tensor.item\n\nfrom user code:\n"
        '   File "/home/user/a.py", [line 5](https://example.org/a.py?l=5), in f\n    x.item()\n',
        [("tensor-to-number", "a.py:5")],
    ),
    "functorch in a checkout": (
        f"Traceback (most recent call last):\n{USER_FRAME}"
        '  File "/src/pytorch/functorch/_src/aot_autograd.py", line 9, in call\n    run()\n'
        "RuntimeError: Triton Error [CUDA]: invalid argument\n",
        [("large-grid", "a.py:5")],
    ),
    "early Colab": (
        "KeyError          Traceback (most recent call last)\n"
        "[<ipython-input-2-0a1b>](https://localhost:8080/#) in <module>\n----> 6     export(net)\n"
        "[/usr/lib/python3.7/dist-packages/torch/onnx/utils.py](https://localhost:8080/#) in exp\n",
        [("legacy-export-error", "<ipython-input-2-0a1b>:6")],
    ),
    "break of 2.4": (
        f"Graph break: from user code at:\n{USER_FRAME}Traceback (most recent call last):\n"
        "torch._dynamo.exc.Unsupported: Tensor.item\n",
        [("tensor-to-number", "a.py:5")],
    ),
    "warning of a break": (
        "Graph break from `Tensor.item()`, consider setting:\n\n"
        f"Graph break: from user code at:\n{USER_FRAME}",
        [("tensor-to-number", "a.py:5")],
    ),
    "limit from its file on": (
        "convert_frame.py:357] torch._dynamo hit config.cache_size_limit (8)\n"
        "convert_frame.py:357]    function: 'f' (/home/user/a.py:4)\n",
        [("recompile-limit", "a.py:4")],
    ),
    "cut refusal": (
        "W0301 10:00:00.000000 7 torch/_dynamo/convert_frame.py:1] "
        "WON'T CONVERT f /home/user/a.py line 4 \n",
        [("cut-error", "a.py:4")],
    ),
    "VS Code": (
        f'Exception has occurred: KeyError\n3\n{USER_FRAME}  File "/home/user/a.py", line 9, in g\n'
        "    f()\n",
        [("eager-error", "a.py:5")],
    ),
    "checkout of a library": (
        '  File "/src/vllm/worker/runner.py", line 9, in warm\n    go()\n'
        "torch._dynamo.exc.InternalTorchDynamoError: KeyError: 3\n",
        [("in-vllm", "runner.py:9")],
    ),
    "hint that names both compilers": (
        "torch._dynamo.exc.Unsupported: There was no fake impl registered, as torch.compile/"
        f"torch.export need\n\nfrom user code:\n{USER_FRAME}",
        [("missing-fake-kernel", "a.py:5")],
    ),
    "origin of an ONNX node": (
        f"Traceback (most recent call last):\n{USER_FRAME}"
        "torch.onnx.errors.SymbolicValueError: Unsupported: ONNX export of a fold\n"
        "    (node defined in /env/site-packages/torch/nn/functional.py(70): fold\n"
        "/home/user/net.py(31): forward\n/home/user/a.py(5): f\n)\n",
        [("size-not-known", "net.py:31")],
    ),
    "survived traceback": (SURVIVED, []),
}


@pytest.mark.parametrize(("text", "expected"), SCRAPS.values(), ids=SCRAPS)
def test_each_way_of_printing_a_problem_is_read(text, expected):
    assert diagnosis(text) == expected


def test_torchscript_gives_its_marked_line_and_its_inner_error():
    (finding,) = summary_of(
        "RuntimeError: The following operation failed in the TorchScript interpreter.\n"
        'Traceback of TorchScript (most recent call last):\n  File "/home/user/a.py", line 8\n'
        "def f(x):\n    y = x + 1\n    return y.view(2, 4)\n           ~~~~~~ <--- HERE\n"
        "RuntimeError: 12 values do not fill it\n"
    )["findings"]
    assert finding["message"].endswith("RuntimeError was raised: 12 values do not fill it.")
    assert finding["user_place"]["code"] == "return y.view(2, 4)"


def test_a_test_of_a_python_number_is_not_handed_to_torch_where():
    (finding,) = summary_of(
        "torch._dynamo.exc.UserError: Could not guard on data-dependent expression u0 > 2\n\n"
        'from user code:\n   File "/home/user/a.py", line 8, in pool\n    if longest > 2:\n'
    )["findings"]
    assert finding["rule"] == "tensor-branch"
    assert "Write the test on that tensor" in finding["remedies"][0]["text"]
    assert "where(longest" not in str(finding["remedies"])
