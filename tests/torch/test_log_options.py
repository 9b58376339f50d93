"""The options guide agrees with the installed PyTorch."""

import json
import subprocess
from itertools import permutations
from pathlib import Path

from harness import answer, run

PROGRAM = Path(__file__).resolve().parents[1] / "programs/logging_states.py"

AWKWARD = [
    "+dynamo, graph_breaks,-fusion,+cache,loop_tiling",
    "+dynamo,guards,guards,-dynamo",
    "+export,dynamic,+dynamo",
    "-export,+dynamic,+dynamo",
    "-torch._logging.structured,+inductor",
    "-torch.fx.experimental.sym_node,+dynamic",
    "+dynamic,-torch.fx.experimental.sym_node",
    "recompile",
    "guards,",
    "guards ,fusion",
    "++dynamo",
    "dist_ddp",
    "torch.dynamo",
]


def test_the_list_is_the_registry_and_set_logs_does_what_the_setting_does(
    torch_python: str,
) -> None:
    listed = answer("logs")
    options = [option for option in listed["options"] if option["current"]]
    components = [option["name"] for option in options if option["kind"] == "component"]
    settings = [
        *AWKWARD,
        *(option["name"] for option in options),
        *(question["setting"] for question in listed["questions"]),
        *(f"+{one},-{other}" for one, other in permutations(components, 2)),
    ]
    calls = [json.loads(run("logs", "--json", "--", text).stdout)["python"] for text in settings]
    pairs = json.dumps(list(zip(settings, calls, strict=True)))
    torch = json.loads(subprocess.check_output([torch_python, PROGRAM], input=pairs, text=True))

    assert listed["versions_checked"][-1] == torch["version"]
    assert sorted(components) == sorted(["all", *torch["components"]])
    assert sorted(o["name"] for o in options if o["kind"] == "artifact") == torch["artifacts"]
    assert sorted(o["name"] for o in options if o["only_by_name"]) == torch["only_by_name"]
    for setting, (from_setting, from_call) in zip(settings, torch["states"], strict=True):
        assert from_call == from_setting, setting
