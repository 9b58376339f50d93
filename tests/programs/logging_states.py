"""Reads [setting, Python] pairs as JSON. Prints the registry, and the state that each leaves."""

import json
import sys

import torch
from torch._logging import _internal


def describe(state: _internal.LogState) -> dict[str, object]:
    return {"levels": dict(state.get_log_level_pairs()), "artifacts": sorted(state.artifact_names)}


def from_setting(setting: str) -> dict[str, object] | None:
    try:
        return describe(_internal._parse_log_settings(setting))
    except (ValueError, ModuleNotFoundError):
        return None


def from_python(source: str | None) -> dict[str, object] | None:
    if source is None:
        return None
    exec(source, {"torch": torch})
    return describe(_internal.log_state)


registry = _internal.log_registry
facts = {
    "version": ".".join(torch.__version__.split(".")[:2]),
    "components": sorted(registry.log_alias_to_log_qnames),
    "artifacts": sorted(registry.artifact_names),
    "only_by_name": sorted(registry.off_by_default_artifact_names),
}
facts["states"] = [[from_setting(text), from_python(call)] for text, call in json.load(sys.stdin)]
print(json.dumps(facts))
