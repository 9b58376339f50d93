"""A method for each query.

Generated from `tlview schema` by `npm run generate`. Do not edit.
"""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, cast

from tlview import answers

if TYPE_CHECKING:
    from tlview.log import Log


class Queries(ABC):
    @abstractmethod
    def _ask(
        self, query: str, fields: Mapping[str, object], against: Log | None = None
    ) -> bytes: ...

    @abstractmethod
    def _ask_without_log(self, query: str, fields: Mapping[str, object]) -> bytes: ...

    def summary(self, *, verify: bool | None = None, from_: int | None = None, limit: int | None = None, own_remedies: bool | None = None) -> answers.Summary:
        """Says what is wrong. The findings are what is paged.

        verify: Reads every payload, to check its checksum.

        from_: Skips this many entries.

        limit: Gives at most this many.

        own_remedies: A consequence has its own remedies after that of its root.
        """
        return cast(answers.Summary, json.loads(self._ask("summary", {"verify": verify, "from": from_, "limit": limit, "own_remedies": own_remedies})))

    def problems(self, *, verify: bool | None = None) -> answers.Problems:
        """Lists the damage to the log.

        verify: Reads every payload, to check its checksum.
        """
        return cast(answers.Problems, json.loads(self._ask("problems", {"verify": verify})))

    def contents(self) -> answers.Contents:
        """Tells what was read, without the cost of finding what is wrong in it.
        """
        return cast(answers.Contents, json.loads(self._ask("contents", {})))

    def markdown(self) -> bytes:
        """Gives the summary as text for a bug report.
        """
        return self._ask("markdown", {})

    def file_text(self, *, file: int | None = None, from_: int | None = None, size: int | None = None) -> bytes:
        """Gives up to 8 MB of a file, unpacked. Past its end, that is nothing.

        file: An index into the summary's files.
        """
        return self._ask("file_text", {"file": file, "from": from_, "size": size})

    def digest(self) -> bytes:
        """Gives the digest of the log, as a file.
        """
        return self._ask("digest", {})

    def link_names(self, list: Literal["breaks", "recompiles", "failures", "export", "pieces", "source", "modules", "ops", "metrics", "callers", "kinds", "stems", "plain_stems"], *, brief: bool | None = None) -> answers.LinkNames:
        """Lists the names or ids that a link gives by their position.

        brief: Gives only the start of a list whose rest takes reading payloads.
        """
        return cast(answers.LinkNames, json.loads(self._ask("link_names", {"list": list, "brief": brief})))

    def roots(self, *, from_: int | None = None, limit: int | None = None) -> answers.Roots:
        """Gives the summary's root causes alone, worst first.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Roots, json.loads(self._ask("roots", {"from": from_, "limit": limit})))

    def breaks(self, *, from_: int | None = None, limit: int | None = None) -> answers.Breaks:
        """Lists the graph breaks, costliest first.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Breaks, json.loads(self._ask("breaks", {"from": from_, "limit": limit})))

    def compiler_stack(self, id: str) -> answers.CompilerStack:
        """Gives the compiler's own stack at a graph break.
        """
        return cast(answers.CompilerStack, json.loads(self._ask("compiler_stack", {"id": id})))

    def recompiles(self, *, only: list[int] | None = None, from_: int | None = None, limit: int | None = None) -> answers.Recompiles:
        """Explains the recompiles, in log order.

        only: Lists just these indexes. Explaining one means reading its guards.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Recompiles, json.loads(self._ask("recompiles", {"only": only, "from": from_, "limit": limit})))

    def guard_counts(self, *, from_: int | None = None, limit: int | None = None) -> answers.GuardCounts:
        """Counts the guards of each compile that has some in the log.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.GuardCounts, json.loads(self._ask("guard_counts", {"from": from_, "limit": limit})))

    def guards(self, compile_id: str, *, filter: str | None = None, from_: int | None = None, limit: int | None = None) -> answers.Guards:
        """Gives a compile's tree of guards, in pre-order.

        filter: Keeps the checks that contain it, in any case, and the nodes above.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Guards, json.loads(self._ask("guards", {"compile": compile_id, "filter": filter, "from": from_, "limit": limit})))

    def failures(self, *, from_: int | None = None, limit: int | None = None) -> answers.Failures:
        """Lists the compiles that failed, were skipped or never finished, and other errors.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Failures, json.loads(self._ask("failures", {"from": from_, "limit": limit})))

    def time(self) -> answers.Time:
        """Tells where the compile time went.
        """
        return cast(answers.Time, json.loads(self._ask("time", {})))

    def timeline(self, *, width: float | None = None, start: float | None = None, end: float | None = None, compile: str | None = None, keep_idle: bool | None = None) -> answers.Timeline:
        """Gives the bars of a window: by default everything, or else `compile`.

        width: In pixels.

        keep_idle: Keeps the time between compiles.
        """
        return cast(answers.Timeline, json.loads(self._ask("timeline", {"width": width, "start": start, "end": end, "compile": compile, "keep_idle": keep_idle})))

    def trace_events(self) -> bytes:
        """Gives the timeline as a file that Perfetto opens.
        """
        return self._ask("trace_events", {})

    def cache(self, against: Log | None = None, *, from_: int | None = None, limit: int | None = None) -> answers.Cache:
        """Counts lookups, and explains misses: with `against`, by the other log.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Cache, json.loads(self._ask("cache", {"from": from_, "limit": limit}, against)))

    def shapes(self, *, from_: int | None = None, limit: int | None = None) -> answers.Shapes:
        """Lists the symbolic sizes of each compile that has some.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Shapes, json.loads(self._ask("shapes", {"from": from_, "limit": limit})))

    def export(self, *, brief: bool | None = None, item: str | None = None, from_: int | None = None, limit: int | None = None) -> answers.Export:
        """Lists the issues of a torch.export run, worst first.

        item: Narrows it to the issue with this `id`.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Export, json.loads(self._ask("export", {"brief": brief, "item": item, "from": from_, "limit": limit})))

    def ranks(self, *, run: int | None = None, from_: int | None = None, limit: int | None = None) -> answers.RankComparison:
        """Compares the ranks of a job.

        run: Counts from 1, and is the latest by default.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.RankComparison, json.loads(self._ask("ranks", {"run": run, "from": from_, "limit": limit})))

    def runtime(self, against: Log | None = None, *, from_: int | None = None, limit: int | None = None) -> answers.Runtime:
        """Divides a profile's steps: with `against`, beside another's.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Runtime, json.loads(self._ask("runtime", {"from": from_, "limit": limit}, against)))

    def compiles(self, *, from_: int | None = None, limit: int | None = None) -> answers.Compiles:
        """Lists the compiles, in log order.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Compiles, json.loads(self._ask("compiles", {"from": from_, "limit": limit})))

    def compile(self, key: str) -> answers.CompileDetail:
        """Describes one compile.
        """
        return cast(answers.CompileDetail, json.loads(self._ask("compile", {"key": key})))

    def pieces(self, *, from_: int | None = None, limit: int | None = None) -> answers.Pieces:
        """Lists the pieces that graphs were cut into.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Pieces, json.loads(self._ask("pieces", {"from": from_, "limit": limit})))

    def provenance(self, *, compile: str | None = None, with_kernels: bool | None = None, from_: int | None = None, limit: int | None = None) -> answers.Provenance:
        """Lists the code that Inductor generated.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Provenance, json.loads(self._ask("provenance", {"compile": compile, "with_kernels": with_kernels, "from": from_, "limit": limit})))

    def provenance_strands(self, code: str) -> answers.TracedOutput:
        """Relates generated code to its graphs and to the source.

        code: The artifact's name.
        """
        return cast(answers.TracedOutput, json.loads(self._ask("provenance_strands", {"code": code})))

    def fx_graph(self, name: str, *, part: int | None = None) -> answers.FxGraph:
        """Reads a printed FX graph.

        name: The artifact's.
        """
        return cast(answers.FxGraph, json.loads(self._ask("fx_graph", {"name": name, "part": part})))

    def source_files(self, *, from_: int | None = None, limit: int | None = None) -> answers.SourceFiles:
        """Lists the files that the log quotes, the user's own first.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.SourceFiles, json.loads(self._ask("source_files", {"from": from_, "limit": limit})))

    def source(self, *, file: str | None = None, name: str | None = None, text: str | None = None, from_: int | None = None, limit: int | None = None) -> answers.SourceText:
        """Gives a file as the log quotes it, with what happened on each line.

        file: A frame's path, which the log need not quote.

        name: In its place, as much of a path's end as only one file has.

        text: The real file.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.SourceText, json.loads(self._ask("source", {"file": file, "name": name, "text": text, "from": from_, "limit": limit})))

    def environment(self) -> answers.Environment:
        """Tells what the run was set up with.
        """
        return cast(answers.Environment, json.loads(self._ask("environment", {})))

    def comm(self, *, brief: bool | None = None, with_comparison: bool = True, outline: answers.OutlineChoice | None = None, from_: int | None = None, limit: int | None = None) -> answers.Comm:
        """Sums up a dump. A page is of `outline` if asked for, else of `modules`.

        brief: Leaves out `modules`.

        with_comparison: Adds `comparison`, if there are several dumps.

        outline: Its collective may be named by its last part.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Comm, json.loads(self._ask("comm", {"brief": brief, "with_comparison": with_comparison, "outline": outline, "from": from_, "limit": limit})))

    def comm_outline(self, *, filter: str | None = None, collective: str | None = None, toggled: list[str] | None = None, unfolded: list[str] | None = None, all_open: bool | None = None, all_unfolded: bool | None = None, reveal: str | None = None, from_: int | None = None, limit: int | None = None) -> answers.CommOutline:
        """Gives the rows of the tree of modules.

        filter: Words that a module's name or type must all contain.

        toggled: Modules that are not open or closed as they are at first.

        unfolded: The `first` of each fold that is shown layer by layer.

        reveal: A module to give a row, by changing those two lists.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.CommOutline, json.loads(self._ask("comm_outline", {"filter": filter, "collective": collective, "toggled": toggled, "unfolded": unfolded, "all_open": all_open, "all_unfolded": all_unfolded, "reveal": reveal, "from": from_, "limit": limit})))

    def comm_icicle(self, *, root: str | None = None, pass_: Literal["forward", "backward", "checkpointing"] | None = None, collective: str | None = None) -> answers.Icicle:
        """Gives the modules as bars, as wide as their collectives.
        """
        return cast(answers.Icicle, json.loads(self._ask("comm_icicle", {"root": root, "pass": pass_, "collective": collective})))

    def comm_module(self, fqn: str, *, noise_level: int | None = None) -> answers.ModuleDetail:
        """Describes one module.

        noise_level: Adds the `operations` of this level, by pass.
        """
        return cast(answers.ModuleDetail, json.loads(self._ask("comm_module", {"fqn": fqn, "noise_level": noise_level})))

    def comm_operations(self, fqn: str, pass_: Literal["forward", "backward", "checkpointing"], *, noise_level: int | None = None, collective: str | None = None, from_: int | None = None, limit: int | None = None) -> answers.Operations:
        """Lists a module's own operations in one pass.

        noise_level: Lists those of this level, by default 3, and the collectives.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Operations, json.loads(self._ask("comm_operations", {"fqn": fqn, "pass": pass_, "noise_level": noise_level, "collective": collective, "from": from_, "limit": limit})))

    def comm_layout(self, placements: str, *, mesh: str | None = None, shape: str | None = None) -> answers.Layout:
        """Tells which piece of a tensor each device holds.
        """
        return cast(answers.Layout, json.loads(self._ask("comm_layout", {"placements": placements, "mesh": mesh, "shape": shape})))

    def comm_differences(self, *, folded: bool | None = None, from_: int | None = None, limit: int | None = None) -> answers.DumpComparison:
        """Compares the dumps.

        folded: Gives one row to layers that differ alike.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.DumpComparison, json.loads(self._ask("comm_differences", {"folded": folded, "from": from_, "limit": limit})))

    def comm_csv(self) -> bytes:
        """Gives a row of CSV for each module, pass and collective.
        """
        return self._ask("comm_csv", {})

    def ops(self, *, op: str | None = None, brief: bool | None = None, lines: answers.Paging | None = None, with_graphs: bool = True, stacks: answers.Paging | None = None, from_: int | None = None, limit: int | None = None) -> answers.Ops:
        """Lists the operators and the lines that call them, commonest first.

        op: A whole name, or what Python calls it.

        lines: Which of each operator's lines to give.

        with_graphs: Adds `graphs` and `metrics`.

        stacks: Adds these of the `stacks`.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Ops, json.loads(self._ask("ops", {"op": op, "brief": brief, "lines": lines, "with_graphs": with_graphs, "stacks": stacks, "from": from_, "limit": limit})))

    def op_stacks(self, *, op: str | None = None, line: str | None = None, caller: str | None = None, from_: int | None = None, limit: int | None = None) -> answers.OpStacks:
        """Lists the stacks of calls, commonest first.

        line: A calling line's `id`.

        caller: A C++ function, or `python`.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.OpStacks, json.loads(self._ask("op_stacks", {"op": op, "line": line, "caller": caller, "from": from_, "limit": limit})))

    def op_flame(self, *, op: str | None = None, bottom_up: bool | None = None, all_frames: bool | None = None, root: int | None = None) -> answers.OpFlame:
        """Gives the bars of a flame graph of calls.

        root: The `id` of the bar to fill the width with.
        """
        return cast(answers.OpFlame, json.loads(self._ask("op_flame", {"op": op, "bottom_up": bottom_up, "all_frames": all_frames, "root": root})))

    def folded_stacks(self, *, op: str | None = None, bottom_up: bool | None = None, all_frames: bool | None = None) -> bytes:
        """Gives a line for each stack, as flamegraph.pl reads them.
        """
        return self._ask("folded_stacks", {"op": op, "bottom_up": bottom_up, "all_frames": all_frames})

    def lazy_graphs(self, *, forced_by: int | None = None, compiles_only: bool | None = None, from_: int | None = None, limit: int | None = None) -> answers.LazyGraphs:
        """Lists the graphs that XLA or Lazy Tensor Core ran.

        forced_by: Keeps the runs of this index into `lines`.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.LazyGraphs, json.loads(self._ask("lazy_graphs", {"forced_by": forced_by, "compiles_only": compiles_only, "from": from_, "limit": limit})))

    def metrics(self, *, points: int | None = None) -> answers.Metrics:
        """Gives the metrics of XLA or Lazy Tensor Core.

        points: Takes at most this many reports, evenly spread.
        """
        return cast(answers.Metrics, json.loads(self._ask("metrics", {"points": points})))

    def artifacts(self, *, from_: int | None = None, limit: int | None = None) -> answers.Artifacts:
        """Lists the artifacts, in log order.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Artifacts, json.loads(self._ask("artifacts", {"from": from_, "limit": limit})))

    def artifact(self, name: str, *, with_text: bool | None = None) -> answers.ArtifactDetail:
        """Describes one artifact, and checks its payload.

        name: As tlview or as tlparse spells it.
        """
        return cast(answers.ArtifactDetail, json.loads(self._ask("artifact", {"name": name, "with_text": with_text})))

    def payload(self, name: str) -> bytes:
        """Gives an artifact, byte for byte.
        """
        return self._ask("payload", {"name": name})

    def search(self, pattern: str, *, syntax: Literal["plain", "basic", "extended"] | None = None, ignore_case: bool | None = None, words: bool | None = None, lines: bool | None = None, invert: bool | None = None, before: int | None = None, after: int | None = None, most: int | None = None, count: bool | None = None, parts: bool | None = None, width: int | None = None, scan: int | None = None, cursor: list[int] | None = None, from_: int | None = None, limit: int | None = None) -> answers.SearchSlice:
        """Searches a slice of the log's text, which ends at `limit` rows.

        words: Matches whole words.

        lines: Matches whole lines.

        before: Lines of context, as is `after`.

        most: Matches in each artifact or file.

        count: Gives `counts`, and no rows.

        width: The bytes at which `parts` are cut.

        scan: Ends the slice after about this many bytes.

        cursor: The `next` of the slice before, from which `from` counts.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.SearchSlice, json.loads(self._ask("search", {"pattern": pattern, "syntax": syntax, "ignore_case": ignore_case, "words": words, "lines": lines, "invert": invert, "before": before, "after": after, "most": most, "count": count, "parts": parts, "width": width, "scan": scan, "cursor": cursor, "from": from_, "limit": limit})))

    def records(self, *, kind: str | None = None, compile_id: str | None = None, text: str | None = None, compile: str | None = None, at: list[int] | None = None, positions: bool | None = None, width: int | None = None, data: bool | None = None, payloads: bool | None = None, scan: int | None = None, from_: int | None = None, limit: int | None = None) -> answers.Records:
        """Lists records. `from` is a position, and `limit` is by default 100.

        kind: A list with commas, in which `-name` leaves one out.

        compile_id: Such a list too.

        compile: A compile's key. Positions are then counted within it.

        at: Keeps the records at these positions, which rise.

        positions: Gives `positions`, and no records.

        scan: Ends the page after about this many bytes.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Records, json.loads(self._ask("records", {"kind": kind, "compile_id": compile_id, "text": text, "compile": compile, "at": at, "positions": positions, "width": width, "data": data, "payloads": payloads, "scan": scan, "from": from_, "limit": limit})))

    def record_kinds(self, *, from_: int | None = None, limit: int | None = None) -> answers.RecordKinds:
        """Counts the records of each kind.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.RecordKinds, json.loads(self._ask("record_kinds", {"from": from_, "limit": limit})))

    def record_at(self, file: str, line: int) -> answers.RecordAt:
        """Finds the last record that begins at or before a line of a file.
        """
        return cast(answers.RecordAt, json.loads(self._ask("record_at", {"file": file, "line": line})))

    def lines(self, *, file: int | None = None, only: answers.FacetChoices | None = None, search: str | None = None, raw: bool | None = None, fold: bool | None = None, aside: bool | None = None, unfold: str | None = None, scan: int | None = None, width: int | None = None, match_within: int | None = None, line: int | None = None, facets: bool | None = None, from_: int | None = None, limit: int | None = None) -> answers.Lines:
        """Lists the lines of a text, filtered and folded.

        file: An index into the summary's files. By default the process's, or the first.

        raw: Shows and searches lines with their prefixes.

        aside: Has a scan of its own, so that the other is kept.

        unfold: Lines and ranges, with commas, whose folds are open.

        scan: How many bytes further to read before answering. By default all.

        width: The bytes at which a row's text is cut.

        match_within: Cuts text out to bring a first match this near its row's start.

        line: Asks for `row_of_line`.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Lines, json.loads(self._ask("lines", {"file": file, "only": only, "search": search, "raw": raw, "fold": fold, "aside": aside, "unfold": unfold, "scan": scan, "width": width, "match_within": match_within, "line": line, "facets": facets, "from": from_, "limit": limit})))

    def lines_text(self, *, file: int | None = None, only: answers.FacetChoices | None = None, search: str | None = None, raw: bool | None = None, fold: bool | None = None, aside: bool | None = None, unfold: str | None = None, first: int | None = None, last: int | None = None) -> bytes:
        """Gives the lines of a range that a filter leaves, with their prefixes.

        file: An index into the summary's files. By default the process's, or the first.

        raw: Shows and searches lines with their prefixes.

        aside: Has a scan of its own, so that the other is kept.

        unfold: Lines and ranges, with commas, whose folds are open.
        """
        return self._ask("lines_text", {"file": file, "only": only, "search": search, "raw": raw, "fold": fold, "aside": aside, "unfold": unfold, "first": first, "last": last})

    def excerpt(self, name: str, *, from_: int | None = None, limit: int | None = None) -> answers.Excerpt:
        """Gives lines of an artifact, or of a file of the log. `from` is one less than the first's number.

        from_: Skips this many entries.

        limit: Gives at most this many.
        """
        return cast(answers.Excerpt, json.loads(self._ask("excerpt", {"name": name, "from": from_, "limit": limit})))

    def compile_diff(self, now: str, against: Log | None = None, *, was: str | None = None, diffs: answers.DiffStyle | None = None) -> answers.CompileDiff:
        """Compares two compiles, stage by stage.

        was: By default the counterpart on the earlier side; with no such side, the passes.

        diffs: Adds the `diff` of the first stage that differs, or of each pass.
        """
        return cast(answers.CompileDiff, json.loads(self._ask("compile_diff", {"was": was, "now": now, "diffs": diffs}, against)))

    def artifact_diff(self, was: str, now: str, against: Log | None = None, *, raw: bool | None = None, context: int | None = None) -> answers.ArtifactDiff:
        """Compares two artifacts, line against line.

        raw: Keeps addresses, paths, hashes and generated names.

        context: The lines to show around a change. By default 3.
        """
        return cast(answers.ArtifactDiff, json.loads(self._ask("artifact_diff", {"was": was, "now": now, "raw": raw, "context": context}, against)))

    def check(self, against: Log | None = None, *, max: answers.Limits | None = None, baseline: str | None = None, ignore: list[str] | None = None, format: Literal["markdown", "github", "sarif"] | None = None, root: str | None = None) -> answers.Checks:
        """Holds a run to limits, and to a baseline or the `against` log.

        baseline: The text of a stored one.

        ignore: Rules whose findings do not count, nor what follows from them.

        format: Asks for `text`.

        root: Where the repository was when the log was recorded.
        """
        return cast(answers.Checks, json.loads(self._ask("check", {"max": max, "baseline": baseline, "ignore": ignore, "format": format, "root": root}, against)))

    def baseline(self) -> bytes:
        """Gives the run as a baseline file.
        """
        return self._ask("baseline", {})

    def privacy(self, *, words: list[str] | None = None) -> answers.Privacy:
        """Tells what the log gives away.

        words: The user's own, to find in any case.
        """
        return cast(answers.Privacy, json.loads(self._ask("privacy", {"words": words})))

    def follow_link(self, view: str, *, is_missing: bool | None = None, file: str | None = None, compile: str | None = None, artifact: str | None = None, item: str | None = None, tab: str | None = None, row: str | None = None, lines: answers.LinkedLines | None = None) -> answers.FollowedLink:
        """Finds in a redacted copy the place that a link to its original names. The fields are the link's, with the copy's names in place of positions.

        is_missing: The copy has no such view, or nothing at the item's position.

        file: Still a position, such as `@2`, among the original's files.
        """
        return cast(answers.FollowedLink, json.loads(self._ask("follow_link", {"view": view, "is_missing": is_missing, "file": file, "compile": compile, "artifact": artifact, "item": item, "tab": tab, "row": row, "lines": lines})))

    def rules(self) -> answers.Rules:
        """Lists the rules, in the order in which they are tried.
        """
        return cast(answers.Rules, json.loads(self._ask_without_log("rules", {})))

    def explain(self, rule: str) -> answers.RulePage:
        """Gives the page of a rule.
        """
        return cast(answers.RulePage, json.loads(self._ask_without_log("explain", {"rule": rule})))

    def options(self) -> answers.Catalogue:
        """Lists the options of TORCH_LOGS, by topic.
        """
        return cast(answers.Catalogue, json.loads(self._ask_without_log("options", {})))

    def setting(self, text: str) -> answers.CheckedSetting:
        """Checks a value of TORCH_LOGS.
        """
        return cast(answers.CheckedSetting, json.loads(self._ask_without_log("setting", {"text": text})))
