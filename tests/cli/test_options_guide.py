"""`tlview logs`. tests/torch/test_log_options.py holds it against PyTorch itself."""

import json
import re

import pytest
from harness import answer, output, run


def refusal(setting: str) -> dict[str, object]:
    result = run("logs", "--json", "--", setting)
    assert result.returncode == 2
    return json.loads(result.stdout)


def test_each_option_has_a_sample_or_says_why_not() -> None:
    options = answer("logs")["options"]
    assert len(options) > 70
    for option in options:
        assert (option["sample"] is None) != (option["why_no_sample"] is None), option["name"]
        for path in re.findall(r"\S*/\S*option_scenes", (option["sample"] or {}).get("text", "")):
            assert "/home/user/project/" in path


def test_each_question_leads_to_a_valid_setting() -> None:
    listing = output("logs").decode()
    for question in answer("logs")["questions"]:
        assert question["question"] in listing
        assert answer("logs", question["setting"])["valid"]


def test_one_option_is_shown_with_its_sample_and_both_ways_to_set_it() -> None:
    text = output("logs", "recompiles").decode()
    assert "Recompiling function energy" in text
    assert 'TORCH_LOGS="recompiles" python train.py' in text
    assert "torch._logging.set_logs(recompiles=True)" in text


def test_a_pasted_command_is_taken_apart() -> None:
    checked = answer("logs", 'TORCH_LOGS="+dynamo, -fusion,loop_tiling,my.module" python x.py')
    assert [(part["name"], part["kind"], part["level"]) for part in checked["parts"]] == [
        ("dynamo", "component", "debug"),
        ("fusion", "artifact", None),
        ("loop_tiling", "artifact", None),
        ("my.module", "module", "info"),
    ]
    assert "it is turned on" in checked["parts"][1]["meaning"]
    assert checked["version_range"] == "2.8 to 2.14"


@pytest.mark.parametrize(
    ("typed", "corrected"),
    [
        ("+dynamo,recompile", "+dynamo,recompiles"),
        ("+dyanmo", "+dynamo"),
        ("Graph-Breaks", "graph_breaks"),
        ("graph breaks", "graph_breaks"),
        ("breaks", "graph_breaks"),
        ("recompilations", "recompiles"),
        ("guards fusion", "guards,fusion"),
        ("guards,", "guards"),
        ("dist_ddp", "ddp"),
        ("+torch.inductor.codecache", "+torch._inductor.codecache"),
        ("TORCH_LOG=recompiles", "recompiles"),
        ("export torch_logs='guard,fusion'", "guards,fusion"),
        ("zebra", None),
        ("$(reboot)", None),
    ],
)
def test_a_bad_setting_gets_its_near_match_and_no_command(
    typed: str, corrected: str | None
) -> None:
    checked = refusal(typed)
    assert (checked["corrected"], checked["shell"], checked["python"]) == (corrected, None, None)


def test_control_characters_are_not_echoed() -> None:
    result = run("logs", "recompile\x1b[2J")
    assert result.returncode == 2
    assert b"\x1b" not in result.stdout
