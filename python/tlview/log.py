"""A log, with a method for each question."""

import json
import os
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, cast

from tlview import _binary, _notebook, answers
from tlview._binary import Error
from tlview._notebook import Viewer
from tlview._queries import Queries

__all__ = ["DamageWarning", "Error", "Log", "Viewer"]

MAX_NOTEBOOK_BYTES = 40_000_000
CHECK_FAILED = 1


class DamageWarning(UserWarning):
    """Part of the log could not be read. The answer is of the rest."""


class Log(Queries):
    """Has a method for each query of the API. Any of them may raise Error.

    The files are read once, and again when they change, so answers follow a log that is growing.
    """

    def __init__(self, paths: Iterable[str | os.PathLike[str]], rank: int | None = None) -> None:
        self.paths = [Path(path).expanduser().absolute() for path in paths]
        self.rank = rank

    def __repr__(self) -> str:
        narrowing = [] if self.rank is None else [f"rank={self.rank}"]
        return f"tlview.load({', '.join([*(repr(str(path)) for path in self.paths), *narrowing])})"

    def __str__(self) -> str:
        """The findings, as `tlview summary` prints them."""
        return _notebook.with_cell_names(self._run("summary", *self._narrowing()).decode())

    def ls(self) -> answers.Artifacts:
        """The artifacts: graphs, generated code, guards and the rest."""
        return self.artifacts()

    def cat(self, name: str) -> bytes:
        """An artifact, byte for byte."""
        return self._run("cat", *self._narrowing(), operands=[name])

    def diff(self, later: "Log") -> answers.RunDiff:
        """What changed from this run to a later one."""
        return cast(answers.RunDiff, json.loads(later._ask("diff", {}, self)))

    def redact(
        self,
        output: str | os.PathLike[str],
        level: Literal["identity", "source", "structure"] | None = None,
        words: Iterable[str] = (),
    ) -> answers.Redaction:
        """Writes a copy for sharing, as `tlview redact` does."""
        options = [f"--word={word}" for word in words] + ([f"--level={level}"] if level else [])
        return cast(
            answers.Redaction, self.query("redact", f"--output={os.fspath(output)}", *options)
        )

    def assert_within(
        self,
        *,
        breaks: int | None = None,
        compiles: int | None = None,
        recompiles: int | None = None,
        failures: int | None = None,
        compile_seconds: float | None = None,
        baseline: str | os.PathLike[str] | None = None,
        ignore: Iterable[str] = (),
    ) -> None:
        """Raises AssertionError, with the findings, where `tlview check` would fail.

        Each number is the most that is allowed. `ignore` names rules.
        """
        __tracebackhide__ = True  # pytest then shows the test's own line
        given = {
            "max-breaks": breaks,
            "max-compiles": compiles,
            "max-recompiles": recompiles,
            "max-failures": failures,
            "max-compile-seconds": compile_seconds,
            "baseline": baseline and os.fspath(baseline),
            "ignore": (ignore if isinstance(ignore, str) else ",".join(ignore)) or None,
        }
        options = [f"--{name}={value}" for name, value in given.items() if value is not None]
        outcome = _binary.run(["check", *options, *self._narrowing(), "--", *map(str, self.paths)])
        if outcome.status == CHECK_FAILED:
            failure = _notebook.with_cell_names(outcome.output.decode()).strip()
            raise AssertionError("tlview check\n" + failure)
        _output_of(outcome)

    def query(self, command: str, *options: str) -> dict[str, Any]:
        """The JSON of any command, such as `query("grep", "-e", "aten.mm")`."""
        answer: dict[str, Any] = json.loads(
            self._run(command, "--json", *self._narrowing(), *options)
        )
        return answer

    def show(self, height: int = 720) -> Viewer:
        """The viewer, for a notebook. It holds the whole log, unredacted, and every rank."""
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "viewer.html")
            # Packing a far larger log would take long, and be in vain.
            if sum(file["bytes"] for file in self.contents()["files"]) < 10 * MAX_NOTEBOOK_BYTES:
                self._run("html", f"--output={page}")
            if not page.exists() or page.stat().st_size > MAX_NOTEBOOK_BYTES:
                raise Error("This log is too large for a notebook. Run `tlview open` on it.")
            return Viewer(page.read_bytes(), height, str(self))

    def _repr_html_(self) -> str:
        findings = ""
        try:
            findings = str(self)
            return self.show()._repr_html_()
        except Error as error:
            return _notebook.as_html(f"{findings}\n{error}".strip())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """IPython's text, which a terminal shows."""
        printer.text(repr(self) if cycle or len(printer.stack) > 1 else str(self))

    def _ask(self, query: str, fields: Mapping[str, object], against: "Log | None" = None) -> bytes:
        request = {"query": query, **fields, "rank": self.rank}
        if against is not None:
            request |= {
                "against": True,
                "base": {} if against.rank is None else {"rank": against.rank},
            }
        text = json.dumps({key: value for key, value in request.items() if value is not None})
        others = [f"--against={path}" for path in against.paths] if against else []
        return self._run("ask", text, *others)

    def _ask_without_log(self, query: str, fields: Mapping[str, object]) -> bytes:
        return _output_of(_binary.run(["ask", json.dumps({"query": query, **fields})]))

    def _narrowing(self) -> list[str]:
        return [] if self.rank is None else [f"--rank={self.rank}"]

    def _run(self, *words: str, operands: Iterable[str | Path] = ()) -> bytes:
        return _output_of(_binary.run([*words, "--", *map(str, [*self.paths, *operands])]))


def _output_of(outcome: _binary.Outcome) -> bytes:
    if outcome.status != 0:
        raise Error(outcome.complaint or f"tlview ended with status {outcome.status}.")
    if outcome.complaint:
        warnings.warn(outcome.complaint, DamageWarning, stacklevel=5)
    return outcome.output
