"""Every way in which PyTorch words a graph break gives a line and a reason."""

from pathlib import Path

from harness import answer


def test_each_break_has_a_title_and_quotes_its_line(record):
    breaks = answer("breaks", record("break_kinds.py"))["breaks"]
    assert len(breaks) > 30
    for site in breaks:
        assert site["explanation"], site["reason"]
        assert not site["reason"].startswith(("Encountered graph break", "Failed to handle"))
        frame = site["user_frame"] or site["place"]
        source = Path(frame["file"])
        assert source.name == "break_kinds.py"
        if site["reason"] == "Backend compiler exception":  # placed at the function's start
            assert frame["function"] == "backend_rejects_operator"
        else:
            assert frame["code"] in source.read_text().splitlines()[frame["line"] - 1]
