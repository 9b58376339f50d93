"""`tlview ranks` on recorded jobs, and on those jobs with one rank changed."""

import gzip
import json
import os
import re

import pytest
from harness import FIXTURES, SHARED, answer, output, run

ROOTS = [FIXTURES.parent] + ([SHARED / "corpus"] if SHARED else [])
TRUTHS = [
    path
    for root in ROOTS
    for pattern in ("trace/*/multi_rank_*/expected.json", "torch_logs/*/torchrun.expected.json")
    for path in sorted(root.glob(pattern))
]
JOB = FIXTURES / "2.9/multi_rank_diverge"
PUBLIC = SHARED and SHARED / "corpus-public/tlparse"


def log_of(rank):
    return next(JOB.glob(f"*rank_{rank}_*"))


def write_job(folder, ranks=4, odd_rank=None, edit=None, day="1225"):
    """Copies of one real rank."""
    text = gzip.decompress(log_of(0).read_bytes()).decode()
    for rank in range(ranks):
        own = text.replace('"rank": 0', f'"rank": {rank}')
        own = re.sub(r"(?m)^V\d{4} (\S+) \d+", rf"V{day} \1 {day}{rank}", own)
        if rank == odd_rank:
            assert edit(own) != own
            own = edit(own)
        (folder / f"{day}_{rank}.log").write_text(own)


def kinds(ranks):
    return [(each["kind"], each["ranks"], each["compile_id"]) for each in ranks["divergences"]]


@pytest.mark.parametrize("truth", TRUTHS, ids=lambda path: "/".join(path.parts[-5:]))
def test_the_divergent_ranks_are_named(truth):
    expected = json.loads(truth.read_text())
    is_trace = truth.name == "expected.json"
    ranks = answer("ranks", truth.parent if is_trace else truth.with_name("torchrun.stderr.gz"))
    assert ranks["ranks"] == [int(rank) for rank in expected["ranks"]]
    named = {rank for each in ranks["divergences"] for rank in each["ranks"]}
    assert sorted(named) == expected["divergent_ranks"]
    for each in ranks["divergences"]:
        assert (each["kind"], each["compile_id"], each["may_hang"]) == ("compiles", "0/1", True)
        assert each["cause"] == "`batch` dimension 0 went from 4 to 6"


def test_a_divergence_is_a_finding():
    messages = [each["message"] for each in answer("summary", JOB)["findings"]]
    assert any(each.startswith("Rank 2 made an extra recompile, [0/1]") for each in messages)


@pytest.mark.parametrize(
    ("was", "now", "expected"),
    [
        (
            '\t"torch.ops._c10d_functional.all_gather',
            '\t"torch.ops._c10d_functional.all_to_all',
            "collectives",
        ),
        ("torch.ops._c10d_functional.wait_tensor.default(", "print(", "missing_waits"),
        ('"aotautograd_cache_bypass"', '"aotautograd_cache_hit"', "cache"),
        ('\t"dtype": "float32"', '\t"dtype": "float16"', "tensor_metadata"),
    ],
)
def test_each_kind_of_difference(tmp_path, was, now, expected):
    write_job(tmp_path, odd_rank=1, edit=lambda text: text.replace(was, now))
    ranks = answer("ranks", tmp_path)
    assert [each[:2] for each in kinds(ranks)] == [(expected, [1])]
    assert [each["ranks"] for each in ranks["groups"]] == [[0, 2, 3], [1]]
    assert output("ranks", tmp_path).startswith(
        b"Of 4 ranks, rank 1 differs from ranks 0, 2 and 3."
    )


def test_time_makes_a_straggler_and_no_divergence(tmp_path):
    write_job(
        tmp_path, odd_rank=3, edit=lambda text: text.replace('"duration_us": ', '"duration_us": 99')
    )
    ranks = answer("ranks", tmp_path)
    assert ranks["divergences"] == []
    assert [(each["rank"], each["measure"]) for each in ranks["stragglers"]] == [(3, "compile")]


def test_runs_in_one_directory_are_kept_apart(tmp_path):
    write_job(tmp_path, 3, 2, lambda text: text.replace("_cache_bypass", "_cache_hit"), day="1224")
    write_job(tmp_path, 2)
    latest = answer("ranks", tmp_path)
    assert (latest["runs"], latest["ranks"], kinds(latest)) == (2, [0, 1], [])
    assert kinds(answer("ranks", tmp_path, "--run", 1)) == [("cache", [2], "0/0")]
    assert run("ranks", tmp_path, "--run", 3).returncode == 2


def test_a_run_with_fewer_ranks_takes_none_from_the_next(tmp_path):
    write_job(tmp_path, 2, day="1224")
    write_job(tmp_path, 3)
    first_to_start = tmp_path / "1225_2.log"
    first_to_start.write_text(re.sub(r"(?m)^V1225 \d\d", "V1225 00", first_to_start.read_text()))
    assert [answer("ranks", tmp_path, "--run", n)["ranks"] for n in (1, 2)] == [[0, 1], [0, 1, 2]]


def test_no_majority_is_said(tmp_path):
    (tmp_path / "dedicated_log_torch_trace_rank_0.log.gz").write_bytes(log_of(2).read_bytes())
    (tmp_path / "dedicated_log_torch_trace_rank_1.log.gz").write_bytes(log_of(0).read_bytes())
    ranks = answer("ranks", tmp_path)
    assert ranks["verdict"] == "The 2 ranks fall into 2 groups, and none is a majority."
    assert kinds(ranks) == [("compiles", [0], "0/1")]
    assert ranks["divergences"][0]["cause"] == "`batch` dimension 0 went from 4 to 6"


def test_a_function_that_one_rank_compiles_does_not_shift_the_rest(tmp_path):
    def add_function(text):
        second = text.index('"frame_id": 1')
        second = text.rindex("\n", 0, second) + 1
        extra = text[second:].replace('"share"', '"report"')
        return text[:second] + extra + text[second:].replace('"frame_id": 1', '"frame_id": 2')

    write_job(tmp_path, odd_rank=0, edit=add_function)
    (only,) = answer("ranks", tmp_path)["divergences"]
    assert only["message"] == "Rank 0 made an extra compile, [1/0] of `report`."


def test_a_rank_that_stopped(tmp_path):
    write_job(
        tmp_path,
        odd_rank=2,
        edit=lambda text: text[: text.rindex("\n", 0, text.index('"frame_id": 1')) + 1],
    )
    (only,) = answer("ranks", tmp_path)["divergences"]
    assert only["message"] == "Rank 2 never made the compile [1/0] of `share`, nor any after it."
    assert only["warning"].startswith("This can hang the job")


def test_ranks_that_went_another_way_have_not_stopped(tmp_path):
    write_job(tmp_path, odd_rank=2, edit=lambda text: re.sub('"(pool|share)"', r'"\1_2"', text))
    assert [each["message"] for each in answer("ranks", tmp_path)["divergences"]] == [
        "Rank 2 made an extra compile, [0/0] of `pool_2`.",
        "Rank 2 never made the compile [0/0] of `pool`.",
    ]


def test_other_collectives_are_not_also_other_tensors(tmp_path):
    write_job(tmp_path, odd_rank=1, edit=lambda text: text.replace("all_gather_into", "broadcast"))
    assert kinds(answer("ranks", tmp_path)) == [("collectives", [1], "1/0")]


def test_ranks_that_differ_in_different_ways_are_named(tmp_path):
    write_job(tmp_path, 3, 1, lambda text: text.replace("all_gather_into", "broadcast"))
    last = tmp_path / "1225_2.log"
    last.write_text(last.read_text().replace("_cache_bypass", "_cache_hit"))
    assert answer("ranks", tmp_path)["verdict"] == (
        "Of 3 ranks, ranks 1 and 2 differ from the majority, in different ways."
    )


def test_collectives_are_compared_without_a_schedule(tmp_path):
    write_job(tmp_path, odd_rank=1, edit=lambda text: text.replace("all_gather_into", "broadcast"))
    for log in tmp_path.iterdir():
        log.write_text(re.sub("collective_schedule|and_tensor_meta", "other", log.read_text()))
    (only,) = answer("ranks", tmp_path)["divergences"]
    assert (only["kind"], only["ranks"], only["severity"]) == ("collectives", [1], "error")
    assert only["others"] == ["all_gather_into_tensor", "all_reduce"]


def test_ranks_that_all_differ_are_few_findings(tmp_path):
    write_job(tmp_path, 12)
    for number, log in enumerate(tmp_path.iterdir()):
        log.write_text(log.read_text().replace('\t"dtype": "float32"', f'\t"dtype": "f{number}"'))
    ranks = answer("ranks", tmp_path)
    assert [each["ranks"] for each in ranks["divergences"]] == [[1], [2], list(range(3, 12))]
    assert len(ranks["groups"]) == 12


@pytest.mark.parametrize("share", [0.3, 0.5, 0.8])
def test_files_are_no_boundaries(tmp_path, share):
    """Two ranks in one file, the third cut into two, and one given twice."""
    texts = [gzip.decompress(log_of(rank).read_bytes()) for rank in range(3)]
    cut = texts[2].index(b"\nV", int(len(texts[2]) * share)) + 1
    for name, text in enumerate([texts[0] + texts[1], texts[2][:cut], texts[2][cut:], texts[0]]):
        (tmp_path / f"{name}.log").write_bytes(text)
    ranks = answer("ranks", tmp_path)
    assert (ranks["runs"], kinds(ranks)) == (1, [("compiles", [2], "0/1")])


def test_a_forked_child_is_left_out(tmp_path):
    write_job(tmp_path, 2)
    lines = (tmp_path / "1225_1.log").read_text().splitlines(keepends=True)
    child = "".join(line for line in lines[len(lines) // 2 :] if '{"str": ' not in line)
    (tmp_path / "child.log").write_text(child[child.index("V1225") :].replace(" 12251 ", " 9 "))
    ranks = answer("ranks", tmp_path)
    assert (ranks["runs"], ranks["verdict"]) == (1, "Both ranks agree.")
    assert "Left out: 1 forked child." in ranks["notes"]


def test_the_folders_of_torchrun_give_the_ranks(tmp_path):
    console = gzip.decompress((FIXTURES.parent / "torch_logs/2.14/torchrun.stderr.gz").read_bytes())
    for rank in range(3):
        folder = tmp_path / f"none_x/attempt_0/{rank}"
        folder.mkdir(parents=True)
        own = re.findall(rb"(?m)^.*?\[rank%d\]:(.*\n)" % rank, console)
        (folder / "stderr.log").write_bytes(b"".join(own))
    ranks = answer("ranks", tmp_path)
    assert (ranks["ranks"], kinds(ranks)) == ([0, 1, 2], [("compiles", [2], "0/1")])


def test_threads_change_nothing(tmp_path):
    write_job(tmp_path, 11, 4, lambda text: text.replace("_cache_bypass", "_cache_hit"))
    (tmp_path / "1225_5.txt").write_text("no log")
    for command, paths in [
        ("summary", [tmp_path, FIXTURES / "2.14"]),
        ("ranks", [tmp_path]),
        ("compiles", [FIXTURES / "2.9"]),
        ("summary", [FIXTURES.parent / "torch_logs"]),
        ("ops", [FIXTURES.parent / "op_trace"]),
    ]:
        serial, parallel = (
            answer(command, *paths, env=os.environ | {"TLVIEW_THREADS": threads})
            for threads in "13"
        )
        assert serial == parallel


def public_jobs():
    for path in sorted(PUBLIC.glob("*.expected.json")) if PUBLIC else []:
        golden = json.loads(path.read_text())
        if "divergence" in golden:
            folder = PUBLIC / path.name.split(".")[0]
            logs = [PUBLIC / name for name in golden.get("inputs", [])] or [folder]
            yield pytest.param(logs, golden["divergence"], id=path.name)


@pytest.mark.parametrize(("logs", "golden"), list(public_jobs()))
def test_public_jobs(logs, golden):
    """tlparse's groups by tensors are left out, since it counts time estimates among them."""
    ranks = answer("ranks", *logs)
    assert ranks["ranks"] == golden["ranks"]
    found = {each["kind"] for each in ranks["divergences"]}
    assert ("compiles" in found) == golden["compile_ids"]["diverged"]
    order = golden["execution_order"] or {"order_differs": False}
    assert ("execution_order" in found) == order["order_differs"]
    groups = golden["cache"]["groups"] or golden["collectives"]["groups"] or [golden["ranks"]]
    assert sorted(each["ranks"] for each in ranks["groups"]) == groups

    assert {
        (str(rank), f"[{each['compile_id']}]", each["offset"], each["missing_waits"])
        for each in ranks["parity"]
        for rank in each["ranks"]
    } == {
        (rank, each["compile_id"], each["offset"], each["missing_waits"])
        for rank, graphs in golden["collectives_parity"].items()
        for each in graphs
    }
    if isinstance(golden["runtime"], list):
        slowest = [row["estimate"]["slowest"] for row in ranks["rows"]]
        assert [(each["rank"], round(each["seconds"] * 1e3, 3)) for each in slowest] == [
            (each["slowest_rank"], each["slowest_ms"]) for each in golden["runtime"]
        ]
