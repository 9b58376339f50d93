"""`tlview lines`, against the text itself."""

import gzip

from harness import FIXTURES, answer, output, run

LOGS = FIXTURES.parent / "torch_logs/2.14"
TORCHRUN = LOGS / "torchrun.stderr.gz"


def test_filters_keep_the_lines_whose_prefix_says_so():
    numbered = enumerate(gzip.decompress(TORCHRUN.read_bytes()).decode().split("\n"), 1)
    expected = [
        f"{number}:{line}"
        for number, line in numbered
        if line.startswith("[rank1]:") and "[0/0] [__graph_code]" in line
    ]
    printed = output("lines", TORCHRUN, "--rank", 1, "--compile", "0/0", "--artifact", "graph_code")
    assert expected
    assert printed.decode().splitlines() == expected


def test_every_line_of_every_file_is_listed_across_pages(tmp_path):
    long_log = tmp_path / "long.log"
    long_log.write_bytes(gzip.decompress(TORCHRUN.read_bytes()) + b"step\n" * 12_000)
    rows = answer("lines", long_log, LOGS / "mixed.stderr.gz")["lines"]
    assert [row["line"] for row in rows] == [*range(1, 12_156), *range(1, 91)]


def test_a_search_for_a_compile_id_finds_the_messages_that_show_it():
    tagged = answer("lines", TORCHRUN, "--bare", "--compile", "0/0")["lines"]
    assert tagged
    assert answer("lines", TORCHRUN, "--bare", "--search", "[0/0]")["lines"] == tagged


def test_an_unknown_level_is_refused():
    result = run("lines", TORCHRUN, "--level", "warn")
    assert result.returncode == 2
    assert b"warning" in result.stderr
