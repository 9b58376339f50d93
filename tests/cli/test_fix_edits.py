"""The edits of `tlview fix`, on text. tests/torch/test_rules.py runs them under PyTorch."""

import ast
import codecs
import functools
import subprocess
from textwrap import dedent

import pytest
from harness import answer
from tlview._fix import edits
from tlview._fix.draft import Draft
from tlview._fix.edits.job import Job
from tlview._fix.edits.source import UnfitError, first_line
from tlview._fix.recording import GRADIENTS, Compiled, Line, Process, Recording

RULES = {
    "branch": "tensor-branch",
    "check": "tensor-check",
    "deferred": "logging",
    "deleted": "empty-guard",
    "function": "unsupported-python",
    "loop_body": "tensor-loop",
    "option": "varying-size",
    "outside": "logging",
    "own_function": "library-call",
}


@functools.cache
def code_of(placement):
    remedies = answer("explain", RULES[placement])["remedies"]
    return next(each["code"] or "" for each in remedies if each["placement"] == placement)


def program(body, parameters="x"):
    """`step` is compiled, and has this body. The finding is on the line that ends with `#`."""
    lines = "".join(f"    {line}\n" for line in dedent(body).strip().splitlines())
    return f"import torch\n\n@torch.compile\ndef step({parameters}):\n{lines}\ny = step(data)\n"


def draft_of(folder, placement, content, code=None):
    path = folder / "train.py"
    path.write_bytes(content)
    lines = content.splitlines()

    def at(is_wanted):
        return Line(str(path), next(n for n, line in enumerate(lines, 1) if is_wanted(line)))

    step = next(each for each in ast.parse(content).body if getattr(each, "name", "") == "step")
    start = Line(str(path), first_line(step))
    compiled = Compiled("step", False, start, start, [], [], [at(lambda x: b"= step(" in x)])
    recording = Recording([Process(streams={GRADIENTS: []})], [compiled], {str(path): "__main__"})
    place = at(lambda line: line.endswith(b"#"))
    job = Job(code or code_of(placement), place, "", Draft(), recording)
    edits.apply(placement, job, folder / "draft")
    assert path.read_bytes() == content
    return job.draft, job.draft.read(str(path))


@pytest.fixture
def edited(tmp_path):
    return lambda placement, text, code=None: (
        draft_of(tmp_path, placement, text.encode(), code)[1]
        .decode()
        .replace("    #\n", "")
        .replace("  #\n", "\n")
    )


@pytest.mark.parametrize(
    ("placement", "before", "after"),
    [
        (
            "branch",
            "if x.max().item() > 1:  #\n    x = x / 2\nreturn x",
            "x = torch.where(x.max() > 1, x / 2, x)\nreturn x",
        ),
        (
            "branch",
            "if not x.any():  #\n    return x + 1\nreturn x - 1",
            "return torch.where(~x.any(), x + 1, x - 1)",
        ),
        (
            "branch",
            "n = x.norm()\nif n > 0:  #\n    x = x / n\nreturn x",
            "n = x.norm()\ncondition = n > 0\n"
            "x = torch.where(condition, x / torch.where(condition, n, 1), x)\nreturn x",
        ),
        (
            "branch",
            "if x.max() > 1:  #\n    x *= 0.5\nreturn x",
            "x *= torch.where(x.max() > 1, 0.5, 1)\nreturn x",
        ),
        (
            "check",
            "assert (x > 0).all(), f'bad {x}'  #\nreturn x",
            'torch._assert_async((x > 0).all(), "bad ...")\nreturn x',
        ),
        (
            "check",
            "if strict and x.isnan().any():  #\n    raise ValueError('NaN')\nreturn x",
            'if strict:\n    torch._assert_async(~x.isnan().any(), "NaN")\nreturn x',
        ),
        (
            "deleted",
            "for row in x:\n    if row.numel() == 0:  #\n        continue\n    x = x + row.sum()",
            "for row in x:\n    x = x + row.sum()",
        ),
    ],
)
def test_a_statement_is_rewritten(edited, placement, before, after):
    assert edited(placement, program(before)) == program(after)


@pytest.mark.parametrize(
    ("placement", "body", "reason"),
    [
        ("branch", "if x.min() > 0:  #\n    x = x.log()\nreturn x", "a side may fail"),
        ("branch", "if x.isnan().any():  #\n    x = x * 0\nreturn x", "reach the gradients"),
        ("branch", "if x.any():  #\n    return None, x\nreturn x, x", "no tensor"),
        ("branch", "if x.any():  #\n    z = x\nreturn z", "only one side"),
        ("branch", "if x.any():  #\n    save(x)\nreturn x", "more than assign"),
        ("branch", "if torch.equal(x, x):  #\n    x = -x\nreturn x", "values alone"),
        ("check", "try:\n    assert x.all()  #\nexcept AssertionError:\n    pass", "catches"),
        ("deleted", "if x.numel():  #\n    x = x.mean()\nreturn x", "empty tensor"),
        ("deferred", "n = x.item()  #\nreturn x * n", "needs its result"),
        ("deferred", "if x.any():  #\n    x.mul_(2)\nreturn x", "more than report"),
        ("deferred", "print(x.min())  #\nx.relu_()\nreturn x", "changed in place"),
        ("deferred", "print(x)  #\nreturn relu(x, inplace=True)", "changed in place"),
        ("branch", "if x.any():  #\n    x = self.rescue(x)\nreturn x", "gradient of zero"),
        ("function", "return x.numpy()  #", "what was compiled"),
        ("loop_body", "print(x)  #", "no loop"),
        ("outside", "x = x.sin()\nprint(x)  #\nfor f in layers:\n    x = f(x)\nreturn x", "work"),
        ("outside", "x = x.sin()\nyield x.item()  #", "generator"),
        ("own_function", "for row in x:\n    if row.any():  #\n        break", "leaves a loop"),
    ],
)
def test_what_a_run_could_not_vouch_for_is_refused(edited, placement, body, reason):
    with pytest.raises(UnfitError, match=reason):
        edited(placement, program(body))


def test_a_report_moves_to_a_caller_that_keeps_the_name(edited):
    before = program("z = x.sin()\nif loud:\n    print(z.item())  #\nreturn z * 2", "x, loud=True")
    assert edited("outside", before) == dedent("""\
        import torch

        @torch.compile
        def step_compiled(x, loud):
            z = x.sin()
            result = z * 2
            return z, result

        def step(x, loud=True):
            z, result = step_compiled(x, loud)
            if loud:
                print(z.item())
            return result

        y = step(data)
        """)


def test_a_deferred_line_keeps_its_values_and_runs_after_any_call(edited):
    after = edited("deferred", program("print(x)  #\nx = x + 1\nreturn x"))
    assert after.endswith(
        dedent("""\
        @torch.compile
        def step_compiled(x):
            defer(lambda x=x: print(x))
            x = x + 1
            return x


        def step(x):
            try:
                return step_compiled(x)
            finally:
                run_deferred()

        y = step(data)
        """)
    )


def test_a_line_is_reported_where_the_user_has_it(tmp_path):
    before = program("print(x)  #\nx = x + 1\nreturn x")
    draft, after = draft_of(tmp_path, "deferred", before.encode())
    moved = after.decode().splitlines().index("    x = x + 1") + 1
    assert moved > 15
    assert draft.original_line(str(tmp_path / "train.py"), moved) == 6


def test_a_number_stays_one_if_other_code_reads_it(edited):
    text = program("return x * schedule.rate  #") + "schedule.rate = 0.5\n"
    code = "torch.tensor(schedule.rate)"
    with pytest.raises(UnfitError, match=r"train\.py:9 reads it too"):
        edited("value", text + "save(schedule.rate)\n", code)
    assert "rate = torch.tensor(0.5)" in edited("value", text + "print(f'{schedule.rate}')\n", code)


def test_an_option_replaces_the_one_that_is_given(edited):
    before = program("return x  #").replace("compile", "compile(mode=MODE, dynamic=False)")
    assert "@torch.compile(mode=MODE, dynamic=True)\n" in edited("option", before)


def test_a_number_becomes_a_tensor_at_the_call_unless_it_is_an_index(edited):
    text = program("return x * 2  #")
    assert "y = step(torch.tensor(data))" in edited("value", text, "torch.tensor(x)")
    with pytest.raises(UnfitError, match="index"):
        edited("value", program("return table[x]  #"), "torch.tensor(x)")


CLEAN = program("z = x * 2  # naïve\nif z.any():  #\n    z = -z\nreturn z")
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "latin-1": lambda text: ("# coding: latin-1\n" + text).encode("latin-1"),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("placement", ["branch", "outside", "own_function"])
def test_a_file_stays_as_it_was_saved(tmp_path, form, placement, monkeypatch):
    clean = draft_of(tmp_path, placement, CLEAN.encode())[1].decode()
    (folder := tmp_path / "my project").mkdir()
    draft, content = draft_of(folder, placement, SAVED[form](CLEAN))
    assert content == SAVED[form](clean)
    if form != "latin-1":  # a patch is text
        monkeypatch.chdir(tmp_path)
        subprocess.run(["git", "apply"], input=draft.patch().encode(), check=True)
        assert (folder / "train.py").read_bytes() == content
