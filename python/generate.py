"""Writes the files that come from `tlview schema` and the rules. `npm run generate` runs it."""

import json
import keyword
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[1]
NOTICE = "Generated from `tlview schema` by `npm run generate`. Do not edit."
Schema = dict[str, Any]

# The first release's module had these names for types that now have others.
EARLIER_NAMES = """
    ArtifactPiece=PieceRef BreakSiteOccurrences=BreakOccurrence CacheBypasses=CacheBypass
    CacheCaches=CacheUse CacheMissDifferences=KeyDifference CallingLineCallers=CppCaller
    CommDumps=ListedDump CommSources=CollectiveSource CompileRowEstimate=Estimate
    CompilesCompiles=ListedCompile EnvironmentConfigs=Config EnvironmentVariables=Binding
    EnvironmentCudagraphSkips=CudagraphSkip EnvironmentVersions=Binding
    FailuresFailures=RaisedFailure FunctionHistoryHistory=HistoryEntry ModuleFold=LayerFold
    PrivacyFindingPlaces=PrivatePlace PrivacyLevels=PrivacyLevel RankComparisonParity=ParityFault
    RankComparisonStragglers=Straggler RecompilesReasons=ReasonCounts RunDiffCache=CacheChanges
    RunDiffCacheMisses=CacheMiss RunDiffTime=TimeChanges SettingChanges=SettingChange
    ShapeSymbolSpecialised=FixedValue ShapesCompiles=CompileShapes SummaryCounts=Counts
    ShapesDataDependent=DataDependence ShapesSpecializations=Specialization SummaryFiles=LogFile
    SummaryDumpedFiles=DumpedFile SummaryNotLogged=Gap SummaryProcesses=LogProcess
    TimeFunctions=FunctionTime TimePasses=PassTime TimePhases=PhaseTime
"""
# And these stood for what the four kinds of change in a diff have in common.
COMMON_CHANGES = """
class RunDiffBreaksAdded(TypedDict):
    finding: Finding


class RunDiffBreaks(TypedDict):
    added: list[RunDiffBreaksAdded]
    removed: list[RunDiffBreaksAdded]
"""
PYTHON_IMPORTS = """
from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, Literal, TypedDict

if sys.version_info >= (3, 11):
    from typing import NotRequired
elif TYPE_CHECKING:
    from typing_extensions import NotRequired
"""
QUERIES_HEAD = """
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
    def _ask_without_log(self, query: str, fields: Mapping[str, object]) -> bytes: ..."""
HELP_QUERIES = {"rules", "explain", "options", "setting"}
WRITTEN_BY_HAND = {"diff", "redact"}
COMPARISONS = {"runtime", "cache", "check", "compile_diff", "artifact_diff"}
# As the first release's methods had them.
RELEASED_PARAMETERS = {("guards", "compile"): "compile_id"}
ON_BY_DEFAULT = {("ops", "with_graphs"), ("comm", "with_comparison")}


class Language(NamedTuple):
    """How it spells each kind of type."""

    plain: str  # string, integer, number, boolean, null and anything
    name: Callable[[str], str]
    choice: Callable[[list[str]], str]
    array: Callable[[str], str]
    mapping: Callable[[str], str]

    def spell(self, schema: Schema) -> str:
        if "$ref" in schema:
            return self.name(title_of(schema))
        if "anyOf" in schema:
            return " | ".join(map(self.spell, schema["anyOf"]))
        if "enum" in schema:
            return self.choice([json.dumps(value) for value in schema["enum"]])
        if "items" in schema:
            return self.array(self.spell(schema["items"]))
        if "additionalProperties" in schema:
            return self.mapping(self.spell(schema["additionalProperties"]))
        kinds = ["string", "integer", "number", "boolean", "null", None]
        return self.plain.split()[kinds.index(schema.get("type"))]


TYPESCRIPT = Language(
    "string number number boolean null unknown",
    lambda name: "ApiError" if name == "Error" else name,
    " | ".join,
    lambda item: f"({item})[]" if "|" in item else f"{item}[]",
    "Record<string, {}>".format,
)
PYTHON = Language(
    "str int float bool None Any",
    str,
    lambda values: f"Literal[{', '.join(values)}]",
    "list[{}]".format,
    "dict[str, {}]".format,
)
MARKDOWN = TYPESCRIPT._replace(
    plain="string integer number boolean null any",
    name=lambda name: f"[{name}](#{name.lower()})",
    array=lambda item: f"list of ({item})" if "|" in item else f"list of {item}",
    mapping="{} by name".format,
)


def title_of(reference: Schema) -> str:
    return str(reference["$ref"]).removeprefix("#/$defs/")


def fields_of(definition: Schema) -> Iterator[tuple[str, Schema, bool]]:
    for name, field in definition["properties"].items():
        yield name, field, name in definition["required"]


def titles_under(value: Any, definitions: Schema) -> Iterator[str]:
    if isinstance(value, dict) and "$ref" in value:
        yield title_of(value)
        yield from titles_under(definitions[title_of(value)], definitions)
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from titles_under(inner, definitions)


def typescript(schema: Schema) -> Iterator[str]:
    yield f"// {NOTICE}"
    for title, definition in schema["$defs"].items():
        yield f"\n/** {definition['description']} */" if "description" in definition else ""
        yield f"export interface {TYPESCRIPT.name(title)} {{"
        for name, field, is_required in fields_of(definition):
            if "description" in field:
                yield f"  /** {field['description']} */"
            yield f"  {name}{'' if is_required else '?'}: {TYPESCRIPT.spell(field)};"
        yield "}"
    yield "\n/** For each query: its request's fields, then its answer. */"
    yield "export interface Queries {"
    for name, query in schema["queries"].items():
        request = " & ".join(map(title_of, query["request"]["allOf"]))
        answer = (
            title_of(query["answer"]) if "$ref" in query["answer"] else "Uint8Array<ArrayBuffer>"
        )
        yield f"  {name}: [{request}, {answer}];"
    yield "}"
    files = [name for name, query in schema["queries"].items() if "$ref" not in query["answer"]]
    yield "\n/** Their answers are bytes, and not JSON. */"
    yield f"export const BYTE_QUERIES = {json.dumps(files)} as const;"
    yield '\nexport const UNITS: Record<"seconds" | "bytes", [Unit, ...Unit[]]> ='
    yield f"  {json.dumps(schema['units'], ensure_ascii=False)};"


def methods_of(schema: Schema) -> Iterator[tuple[str, Schema, Schema]]:
    """The name, query and request of each method that a Log is given."""
    for name, query in schema["queries"].items():
        if (query["needs_log"] or name in HELP_QUERIES) and name not in WRITTEN_BY_HAND:
            yield name, query, schema["$defs"][title_of(query["request"]["allOf"][0])]


def parameter_for(query: str, key: str) -> str:
    return RELEASED_PARAMETERS.get((query, key), key + "_" * keyword.iskeyword(key))


def python_method(name: str, query: Schema, request: Schema) -> Iterator[str]:
    language = PYTHON._replace(name="answers.{}".format)
    positional, named, given = ["self"], [], []
    for key, field, is_required in fields_of(request):
        parameter = parameter_for(name, key)
        given.append(f'"{key}": {parameter}')
        if is_required:
            positional.append(f"{parameter}: {language.spell(field)}")
        elif (name, key) in ON_BY_DEFAULT:
            named.append(f"{parameter}: bool = True")
        else:
            named.append(f"{parameter}: {language.spell(field)} | None = None")
    arguments = f'"{name}", {{{", ".join(given)}}}'
    if name in COMPARISONS:
        positional.append("against: Log | None = None")
        arguments += ", against"
    call = f"self.{'_ask' if query['needs_log'] else '_ask_without_log'}({arguments})"
    kind = language.spell(query["answer"]) if "$ref" in query["answer"] else "bytes"
    parameters = positional + (["*", *named] if named else [])
    yield f"\n    def {name}({', '.join(parameters)}) -> {kind}:"
    yield f'        """{request.get("description", "")}'
    for key, field, _ in fields_of(request):
        if "description" in field:
            yield f"\n        {parameter_for(name, key)}: {field['description']}"
    yield '        """'
    yield "        return " + (call if kind == "bytes" else f"cast({kind}, json.loads({call}))")


def python_queries(schema: Schema) -> Iterator[str]:
    yield f'"""A method for each query.\n\n{NOTICE}\n"""\n{QUERIES_HEAD}'
    for method in methods_of(schema):
        yield from python_method(*method)


def python(schema: Schema) -> Iterator[str]:
    yield f'"""The types of the answers, and of their arguments.\n\n{NOTICE}\n"""\n{PYTHON_IMPORTS}'
    parts = [[query["answer"], request["properties"]] for _, query, request in methods_of(schema)]
    printed = set(titles_under([schema["commands"], parts], schema["$defs"]))
    for title, definition in schema["$defs"].items():
        if title not in printed:
            continue
        fields = {
            name: PYTHON.spell(field) if is_required else f"NotRequired[{PYTHON.spell(field)}]"
            for name, field, is_required in fields_of(definition)
        }
        if any(map(keyword.iskeyword, fields)):
            yield f'\n{title} = TypedDict("{title}", {json.dumps(fields, indent=4)})\n'
            continue
        yield f"\nclass {title}(TypedDict):"
        if "description" in definition:
            yield f'    """{definition["description"]}"""\n'
        yield "".join(f"    {name}: {kind}\n" for name, kind in fields.items())
    yield COMMON_CHANGES + "\n"
    yield from sorted(pair.replace("=", " = ") for pair in EARLIER_NAMES.split())


def row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "or") for cell in cells) + " |"


def markdown(schema: Schema) -> Iterator[str]:
    yield (
        f"# API reference\n\n{NOTICE}\n"
        "[What the commands have in common](command-line.md#json) says how it may change."
    )
    yield "\n## What each command prints\n\n| Command | With `--json` |\n|---|---|"
    for name, printed in schema["commands"].items():
        yield row(f"`{name}`", MARKDOWN.spell(printed))
    yield "\n## Queries\n\n| Query | Request | Answer |\n|---|---|---|"
    for name, query in schema["queries"].items():
        request = " and ".join(map(MARKDOWN.spell, query["request"]["allOf"]))
        answer = MARKDOWN.spell(query["answer"]) if "$ref" in query["answer"] else "bytes"
        yield row(f"`{name}`", request + (", with bytes" if query["takes_bytes"] else ""), answer)
    yield "\n## Types\n\nA field with a question mark may be absent."
    for title, definition in sorted(schema["$defs"].items()):
        yield f"\n### {title}" + (f"\n\n{text}" if (text := definition.get("description")) else "")
        if definition["properties"]:
            yield "\n| Field | Type | Notes |\n|---|---|---|"
        for name, field, is_required in fields_of(definition):
            key = f"`{name}`" if is_required else f"`{name}`?"
            yield row(key, MARKDOWN.spell(field), field.get("description", ""))


def catalogue(binary: Path) -> Iterator[str]:
    rules = json.loads(subprocess.check_output([binary, "explain", "--json"]))["rules"]
    files = {path.stem: path.relative_to(ROOT) for path in ROOT.glob("core/rules/catalogue/*/*")}
    yield "# Rules\n\n" + NOTICE.replace("schema", "explain")
    yield "`tlview explain RULE` prints a rule's page."
    yield "[Writing rules](../internals/writing-rules.md) says how they are matched and proved."
    for family in dict.fromkeys(files[rule["id"]].parent for rule in rules):
        yield f"\n## {family.name.capitalize()}\n\n| Rule | Problem | Usually | Proved |"
        yield "|---|---|---|---|"
        for rule in (each for each in rules if files[each["id"]].parent == family):
            link = f"[`{rule['id']}`](../../{files[rule['id']].as_posix()})"
            yield row(link, rule["title"], rule["severity"], "Yes" if rule["proved"] else "No")


def commands(binary: Path) -> Iterator[str]:
    def help_for(*words: str) -> str:
        return subprocess.check_output([binary, *words, "--help"], text=True)

    listing = help_for().partition("Commands:\n")[2].partition("\n\n")[0]
    purposes = dict(line.split(maxsplit=1) for line in listing.splitlines())
    yield "# Commands\n\n" + NOTICE.replace("schema", "--help")
    yield "[What they have in common](command-line.md) has a page of its own."
    yield "\n| Command | Purpose |\n|---|---|"
    yield from (row(f"[`{name}`](#{name})", purpose) for name, purpose in purposes.items())
    for name in purposes:
        yield f"\n## {name}\n\n```text\n{help_for(name)}```"


def generated_files(binary: Path) -> dict[Path, str]:
    text = subprocess.check_output([binary, "schema"], text=True)
    writers = {
        "site/src/engine/api.generated.ts": typescript,
        "python/tlview/answers.py": python,
        "python/tlview/_queries.py": python_queries,
        "docs/reference/api.md": markdown,
    }
    files = {path: "\n".join(write(json.loads(text))) + "\n" for path, write in writers.items()}
    files["docs/reference/rules.md"] = "\n".join(catalogue(binary)) + "\n"
    files["docs/reference/commands.md"] = "\n".join(commands(binary)) + "\n"
    return {ROOT / path: each for path, each in {"docs/schema.json": text, **files}.items()}


if __name__ == "__main__":
    for file, content in generated_files(ROOT / sys.argv[1]).items():
        file.write_text(content, encoding="utf-8")
