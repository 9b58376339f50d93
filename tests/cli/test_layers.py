"""Includes in core/ go one way, so that any folder can be understood without those above it."""

import graphlib
import re
from pathlib import PurePosixPath

import pytest
from harness import ROOT

CORE = ROOT / "core"
# A folder includes only those before it. docs/internals/architecture.md says what each is for.
LAYERS = [
    "base",
    "io",
    "store",
    "messages",
    "importers",
    "console",
    "search",
    "rules",
    "analysis",
    "guide",
    "report",
    "gist",
    "tlparse",
    "redact",
    "api",
    "fix",
    "mcp",
    "cli",
]


def includes():
    """(file, header), both from the top of core/."""
    found = [
        (file.relative_to(CORE), PurePosixPath(header))
        for file in sorted(CORE.rglob("*"))
        if file.suffix in (".h", ".cpp")
        for header in re.findall(r'(?m)^#include "(.*/.*)"', file.read_text())
    ]
    assert found
    return found


def between_analyses():
    found = [
        (file, header)
        for file, header in includes()
        if file.parts[0] == header.parts[0] == "analysis" and file.parts[1] != header.parts[1]
    ]
    assert found
    return found


def test_every_folder_has_its_place():
    assert sorted(LAYERS) == sorted(folder.name for folder in CORE.iterdir())


def test_no_folder_includes_a_later_one():
    assert not [
        f"{file} includes {header}"
        for file, header in includes()
        if LAYERS.index(header.parts[0]) > LAYERS.index(file.parts[0])
    ]


def test_what_analyses_share_includes_none_of_them():
    assert not [
        f"{file} includes {header}"
        for file, header in between_analyses()
        if file.parts[1] == "common"
    ]


def test_analyses_include_one_another_in_no_cycle():
    order = graphlib.TopologicalSorter()
    for file, header in between_analyses():
        order.add(file.parts[1], header.parts[1])
    try:
        order.prepare()
    except graphlib.CycleError as cycle:
        pytest.fail(" is included by ".join(cycle.args[1]))
