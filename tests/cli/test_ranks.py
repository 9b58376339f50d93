"""`tlview ranks` on recorded jobs, and on those jobs with one rank changed."""

import gzip
import json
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


def write_job(folder, ranks=4, odd_rank=None, edit=None, day="1225"):
    """Copies of one real rank."""
    (first,) = JOB.glob("*rank_0_*")
    text = gzip.decompress(first.read_bytes()).decode()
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


@pytest.mark.skipif(not PUBLIC, reason="TLVIEW_SHARED is not set")
def test_public_jobs():
    alike = sorted((PUBLIC / "multi_rank_runtime").glob("*rank_[0-3].*"))
    assert answer("ranks", *alike)["verdict"] == "All 4 ranks agree."
    reordered = kinds(answer("ranks", PUBLIC / "graph_exec_order_tests"))
    assert {kind for kind, _, _ in reordered} >= {"execution_order", "collectives"}
