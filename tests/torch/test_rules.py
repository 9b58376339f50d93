"""Each rule's example has its finding under a real PyTorch, and its remedies cure it.

A remedy with a placement is applied, run and compared by the machinery of `tlview fix`.
"""

import functools
import json
import re
import subprocess

import pytest
from harness import BINARY, ROOT, answer, record
from tlview._fix import requests
from tlview._fix.draft import Draft

PROVED = (
    [each["id"] for each in answer("explain")["rules"] if each["proved"]] if BINARY.exists() else []
)


class Example:
    def __init__(self, rule, run_program, folder):
        self.page = answer("explain", rule)
        python = "onnx" if "onnx" in self.page["before"] + self.page["after"] else "torch"
        self.run = functools.partial(run_program, python=python)
        self.folder, self.first = folder, folder / "first"
        self.findings, self.values = self.run(self.page["before"], self.first)
        self.finding = next((each for each in self.findings or [] if each["rule"] == rule), None)

    def edit(self, remedy):
        """The draft's folder and the program's text in it; or None, and why it does not fit."""
        into = self.folder / f"draft_{self.finding['remedies'].index(remedy)}"
        unedited, place = self.folder / "unedited", self.finding["user_place"]
        edit = requests.edit(self.first, unedited, into, remedy, place)
        if "unfit" in edit:
            return None, edit["unfit"]
        return into, Draft.load(into).read(str(self.first / "example.py")).decode()

    def try_draft(self, draft, remedy):
        place = draft.with_suffix(".run")
        findings, values = self.run(draft, place, trial_of=self.first)
        # Such a line drops what the example prints, and says so.
        is_exact = (remedy["placement"], remedy["effect"]) != ("line", "changes_behaviour")
        if self.values is not None and is_exact:
            comparison = requests.compare_runs(self.first, place, "", draft, is_partial=False)
            assert comparison["outcome"] != "different", comparison["reason"]
        return findings or [], values

    def try_first_remedy(self):
        remedy, after = self.finding["remedies"][0], self.page["after"]
        if remedy["placement"] != "by_hand":
            draft, text = self.edit(remedy)
            assert text.strip() == after.strip()
            return self.try_draft(draft, remedy)
        written = [line.strip() for line in after.splitlines()]
        assert [
            line for line in (remedy["code"] or "").splitlines() if line.strip() not in written
        ] == []
        findings, values = self.run(after, self.folder / "after")
        return findings or [], values


def file_of(rule):
    (file,) = (ROOT / "core/rules/catalogue").glob(f"*/{rule}.md")
    return file


def case_of(rule):
    """The rules on printed errors are most, and tests/cli holds each of those to its message."""
    is_common = file_of(rule).parent.name in ("breaks", "recompiles", "compiling")
    return pytest.param(rule, marks=[] if is_common else pytest.mark.exhaustive)


@pytest.mark.parametrize("rule", [case_of(each) for each in PROVED if each != "nothing-compiled"])
def test_the_remedies_cure_the_example(rule, run_program, tmp_path):
    example = Example(rule, run_program, tmp_path)
    page, findings, values, finding = (
        example.page,
        example.findings,
        example.values,
        example.finding,
    )
    assert finding, [(each["rule"], each["message"]) for each in findings]
    # Python gives a warning the line in PyTorch, and a traceback that is logged starts there.
    if finding["kind"] != "warning" and rule != "opset-not-reached":
        assert finding["user_place"]["file"].endswith("example.py")
    if page["after"] == page["before"]:
        assert finding["next_step"].startswith("Nothing")
        assert {each["severity"] for each in findings} == {"info"}
        assert values is not None
        return

    remedy = finding["remedies"][0]
    findings_after, values_after = example.try_first_remedy()
    assert values_after is not None
    left = [each for each in findings_after if each["rule"] == rule or each["severity"] != "info"]
    # Once the cause is cured, the compiles that a limit allows again are the program's own affair.
    if rule == "recompile-limit":
        left = [each for each in left if each["kind"] != "recompile"]
    assert [(each["rule"], each["message"]) for each in left] == []
    if values is None:
        assert finding["severity"] == "error" or rule == "anomaly"  # which warns of an error
    elif remedy["effect"] != "changes_behaviour":
        assert values_after == pytest.approx(values, rel=1e-4, abs=1e-5)
    try_other_remedies(rule, example)


# Their second remedies need a GPU, and an input that is not sparse.
NO_CURE_HERE = ("expert-routing", "unsupported-tensor")


def try_other_remedies(rule, example):
    """Those that fit. One that is borrowed is proved where it is written."""
    borrowed = re.findall(r"- placement: (\w+)\n- as:", file_of(rule).read_text())
    for remedy in example.finding["remedies"][1:]:
        is_own = remedy["placement"] not in ("by_hand", *borrowed)
        if is_own and (draft := example.edit(remedy)[0]):
            findings, values = example.try_draft(draft, remedy)
            assert values is not None, remedy["text"]
            left = [each["rule"] for each in findings if each["severity"] != "info"]
            assert rule not in left or rule in NO_CURE_HERE, remedy["text"]


def test_a_run_with_no_log_is_cured(run_program, tmp_path):
    page = answer("explain", "nothing-compiled")
    findings, values = run_program(page["before"], tmp_path / "before")
    assert findings is None
    assert run_program(page["after"], tmp_path / "after") == ([], pytest.approx(values))


REGISTRY = """
import pathlib, torch
print((pathlib.Path(torch.__file__).parent / "_dynamo/graph_break_registry.json").read_text())
"""


def test_every_type_of_break_in_pytorchs_registry_has_advice_of_our_own(torch_python, tmp_path):
    registry = json.loads(subprocess.check_output([torch_python, "-c", REGISTRY]))
    entries = [versions[0] for versions in registry.values()]
    log = b""
    for line, entry in enumerate(entries, 1):
        hints = "".join(f"  Hint: {hint}\n" for hint in entry["Hints"])
        text = (
            f"Graph break in user code at /project/model.py:{line}\n"
            f"Graph Break Reason: {entry['Gb_type']}\n  Explanation: Something.\n{hints}"
        )
        artifact = {"artifact": {"name": "dynamo_graph_break_reason", "encoding": "string"}}
        log += record(artifact | {"frame_id": line, "frame_compile_id": 0, "attempt": 0}, text)
    (tmp_path / "log").write_bytes(log)
    sites = {each["line"]: each for each in answer("breaks", tmp_path / "log")["breaks"]}
    assert len(sites) == len(entries) > 400
    for site in sites.values():
        assert site["remedies"][0]["text"] not in site["hints"], site["reason"]
        if any("Dynamo bug" in hint or "result in an error" in hint for hint in site["hints"]):
            assert site["rule"] != "unsupported-python", site["reason"]
