// Writes tlview/answers.py from the page's types for the same answers. Run it after they change:
//   ./dev run node python/make_answers.ts && ./dev format
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";

/** The queries that tlview.Log asks, with the name that each answer takes. */
const ANSWERS = {
  summary: "Summary",
  breaks: "Breaks",
  recompiles: "Recompiles",
  guards: "Guards",
  failures: "Failures",
  time: "Time",
  cache: "Cache",
  shapes: "Shapes",
  ranks: "RankComparison",
  export: "Export",
  compiles: "Compiles",
  environment: "Environment",
  comm: "Comm",
  ops: "Ops",
  privacy: "Privacy",
  artifacts: "Artifacts",
  diff: "RunDiff",
};
const PRIMITIVES: Partial<Record<string, string>> = {
  string: "str",
  boolean: "bool",
  true: "bool",
  false: "bool",
  null: "None",
};
/** TypeScript has one type for all numbers. These names are of those with a fraction. */
const FRACTIONAL = /seconds|^(was|now|value|values|.*_per_step)$/;

const API = join(import.meta.dirname, "../site/src/engine/api.ts");
const program = ts.createProgram([API], {
  strict: true,
  types: [],
  lib: ["lib.es5.d.ts"],
  moduleResolution: ts.ModuleResolutionKind.Bundler,
});
const checker = program.getTypeChecker();
const names = new Map<ts.Type, string>();
const classes: string[] = [];

function annotation(type: ts.Type, owner: string, field: string): string {
  const spelling = checker.typeToString(type);
  if (spelling === "number") return FRACTIONAL.test(field) ? "float" : "int";
  if (PRIMITIVES[spelling]) return PRIMITIVES[spelling];
  if (type.isLiteral()) return `Literal[${spelling}]`;
  if (type.isUnion()) {
    const parts = type.types
      .filter(({ flags }) => !(flags & ts.TypeFlags.Undefined))
      .map((part) => annotation(part, owner, field))
      .sort((a, b) => Number(a === "None") - Number(b === "None"));
    return [...new Set(parts)].join(" | ").replaceAll('"] | Literal["', '", "');
  }
  const [item, value] = [type.getNumberIndexType(), type.getStringIndexType()];
  if (value) return `dict[str, ${annotation(value, owner, field)}]`;
  if (item) return `list[${annotation(item, owner, field)}]`;
  const own = type.isClassOrInterface() ? type.symbol.name : undefined;
  return define(type, own ?? owner + field.replace(/(^|_)./g, (s) => s.slice(-1).toUpperCase()));
}

/** Gives the name of the class, which it defines the first time. */
function define(type: ts.Type, name: string): string {
  const known = names.get(type);
  if (known) return known;
  if ([...names.values()].includes(name)) throw new Error(`Two types would be called ${name}.`);
  names.set(type, name);
  const fields = type.getProperties().map((field) => {
    const written = annotation(checker.getTypeOfSymbol(field), name, field.name);
    const isOptional = field.flags & ts.SymbolFlags.Optional;
    return `    ${field.name}: ${isOptional ? `NotRequired[${written}]` : written}\n`;
  });
  classes.push(`class ${name}(TypedDict):\n${fields.join("")}`);
  return name;
}

function member(type: ts.Type, name: string): ts.Type {
  const symbol = type.getProperty(name);
  if (!symbol) throw new Error(`${checker.typeToString(type)} has no ${name}.`);
  return checker.getTypeOfSymbol(symbol);
}

const queries = program
  .getSourceFile(API)
  ?.statements.filter(ts.isInterfaceDeclaration)
  .find(({ name }) => name.text === "Queries");
if (!queries) throw new Error(`${API} has no Queries.`);
for (const [query, name] of Object.entries(ANSWERS)) {
  define(member(member(checker.getTypeAtLocation(queries), query), "1"), name);
}

const HEAD = `"""The types of Log's answers. make_answers.ts writes this from site/src/engine."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Literal, TypedDict

if sys.version_info >= (3, 11):
    from typing import NotRequired
elif TYPE_CHECKING:
    from typing_extensions import NotRequired
`;
writeFileSync(join(import.meta.dirname, "tlview/answers.py"), [HEAD, ...classes].join("\n\n"));
