"""The op recorder, as a context manager and under `tlview record --ops`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from harness import PROGRAMS, ROOT, answer, run

CALLS = 3000  # as in recorder_endings.py


class Trace:
    """Reads a recording by the rules of docs/reference/op-trace-format.md."""

    def __init__(self, path):
        self.header, *lines = map(json.loads, path.read_text().splitlines())
        self.end = lines[-1].get("end")
        self.calls = []
        frames, stacks, self.sites = {}, {None: None}, {}
        for line in lines:
            match next(iter(line)):
                case "frame":
                    frames[line["frame"]] = line
                case "stack":
                    stacks[line["stack"]] = [frames[number] for number in line["frames"]]
                case "site":
                    resolved = {"python": stacks[line["python"]], "cpp": stacks[line["cpp"]]}
                    self.sites[line["site"]] = line | resolved
                case "calls":
                    self.calls += [self.sites[number] for number in line["calls"]]

    def lines_calling(self, cpp_function):
        return {
            call["python"][-1]["code"]
            for call in self.calls
            if any(frame["function"].startswith(cpp_function) for frame in call["cpp"])
        }


def run_program(python, program, *arguments):
    environment = os.environ | {"PYTHONPATH": str(ROOT / "python"), "OMP_NUM_THREADS": "1"}
    command = [python, PROGRAMS / program, *arguments]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr[-3000:]
    return json.loads(result.stdout)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TLVIEW_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="module")
def endings(torch_python, tmp_path_factory):
    folder = tmp_path_factory.mktemp("endings")
    return folder, run_program(torch_python, "recorder_endings.py", folder)


def test_flatten_is_found_reading_sizes_in_cpp(torch_python):
    result = run("record", "--ops", "size", "--", torch_python, PROGRAMS / "lazy_step.py")
    assert result.returncode == 0, result.stderr[-3000:]
    assert json.loads(result.stdout) == [[1, 1, 1]] * 3

    (recorded,) = answer("runs")["runs"]
    (path,) = Path(recorded["paths"][0]).iterdir()
    trace = Trace(path)
    assert trace.end == len(trace.calls)
    assert trace.lines_calling("at::native::flatten(") == {"torch.flatten(b).sum().backward()"}
    assert {call["backward"] for call in trace.calls} == {False, True}
    assert "lazy:0" in {call["device"] for call in trace.calls}

    ops = {op["name"]: op for op in answer("ops", path)["ops"]}
    lines = {
        line["place"]["line"]: line
        for line in ops["aten.sym_size"]["lines"]
        if line["place"]["file"].endswith("lazy_step.py")
    }
    assert lines[8]["python"] == 1
    assert "at::native::flatten" in {caller["function"] for caller in lines[9]["callers"]}


def test_a_data_loader_worker_is_recorded(torch_python):
    program = (
        "import torch; from torch.utils.data import DataLoader\n"
        "print(*DataLoader(torch.ones(2), 2, num_workers=1, multiprocessing_context='fork'))"
    )
    result = run("record", "-q", "--ops", "stack", "--", torch_python, "-c", program)
    assert result.stdout == b"tensor([1., 1.])\n", result.stderr[-3000:]
    (recorded,) = answer("runs")["runs"]
    (worker,) = map(Trace, Path(recorded["paths"][0]).iterdir())  # the parent stacks nothing
    assert worker.end == 1
    assert worker.calls[0]["python"][-1]["function"] == "collate_tensor_fn"


def test_a_program_without_torch_is_left_alone(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("MINE = 7")
    program = "import sys, sitecustomize, tlview; print(sitecustomize.MINE, 'torch' in sys.modules)"
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "TMPDIR": str(tmp_path)}
    result = run("record", "--ops", "all", "--", sys.executable, "-c", program, env=environment)
    assert result.stdout == b"7 False\n"
    assert b"No call was recorded" in result.stderr
    assert not list(tmp_path.glob("tlview-*"))


def test_results_and_gradients_are_those_of_an_untraced_run(torch_python, tmp_path):
    scenes = ["encoder", "convolution", "lazy", "conversions", "autograd"]
    assert run_program(torch_python, "recorded_models.py", tmp_path, *scenes) == []
    for scene in scenes:
        calls = Trace(tmp_path / f"{scene}_made_before_size.jsonl").calls
        assert "aten.sym_size.default" in {call["op"] for call in calls}


def test_transformers_models_give_the_same_results(tmp_path):
    name = "TLVIEW_TRANSFORMERS_PYTHON"
    python = os.environ.get(name) or pytest.skip(f"{name} is not set")
    assert run_program(python, "recorded_models.py", tmp_path, "transformers") == []


def test_size_reads_of_a_tensor_made_earlier_are_seen(endings):
    trace = Trace(endings[0] / "older.jsonl")
    assert trace.lines_calling("at::native::flatten(") == {"torch.flatten(older)"}
    assert trace.calls[0]["shapes"] == [[2, 3]]


def test_threads_share_a_file_and_a_fork_has_its_own(endings):
    folder, facts = endings
    parent = Trace(folder / "family.jsonl")
    assert [call["thread"] for call in parent.calls] == ["MainThread", "loader", "loader"]
    child = Trace(folder / f"family.{facts['child']}.jsonl")
    assert (child.header["pid"], child.end) == (facts["child"], 5)


@pytest.mark.parametrize(
    ("ending", "share", "end"),
    [("exception", 1, CALLS), ("kill", 0.93, None), ("exit", 0.93, None), ("hang", 1, None)],
)
def test_a_crash_leaves_nearly_every_call(endings, ending, share, end):
    trace = Trace(endings[0] / f"{ending}.jsonl")
    assert len(trace.calls) >= share * CALLS
    assert trace.end == end


def test_memory_is_bounded_when_shapes_never_repeat(endings):
    folder, facts = endings
    trace = Trace(folder / "long.jsonl")
    assert [call["shapes"] for call in trace.calls] == [[[length, 0]] for length in range(6000)]
    assert len(trace.sites) < 1000
    _, middle, late = facts["held"]
    assert late - middle < 200_000  # keeping every site would add over 600 KB


def test_python_frames_are_recorded_where_cpp_ones_cannot_be(endings):
    trace = Trace(endings[0] / "no_cpp.jsonl")
    assert "not on this platform" in trace.header["cpp_frames_missing"]
    assert (trace.calls[0]["cpp"], trace.calls[0]["python"][-1]["code"]) == (None, "older.neg()")


def test_a_misspelt_op_gets_the_near_match(endings):
    folder, facts = endings
    assert facts["error"] == "PyTorch has no op named `sizee`. Did you mean `size`?"
    assert not (folder / "never.jsonl").exists()


def test_no_hook_outlasts_a_recording(endings):
    assert endings[1]["left_behind"] == [0, 0, "Tensor", "Tensor"]
