"""Two runs of one program differ only in time, wherever it is installed."""

from harness import PROGRAMS, answer


def test_a_moved_program_with_shifted_lines(record, tmp_path):
    moved = tmp_path / "break_kinds.py"
    moved.write_text("# Three\n# more\n# lines.\n" + (PROGRAMS / moved.name).read_text())
    diff = answer("diff", record(moved.name), record(moved))
    assert diff["changes"] == []
    assert len(diff["compiles"]) > 10
