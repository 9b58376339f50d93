import type { CompileRef, Shapes, ShapeSymbol } from "../../engine/api.ts";

/** An export has no compile, and so no key of its own to put in a link. */
const EXPORT_KEY = "export";

export interface CompileShapes {
  key: string;
  compile: CompileRef | null;
  symbols: ShapeSymbol[];
  /** How many of `symbols` are. */
  specialised: number;
  errors: Shapes["data_dependent"];
}

/** Compiles with errors come first, then those that specialised, each in log order. */
export function shapesByCompile({ compiles, data_dependent }: Shapes): CompileShapes[] {
  const byKey = new Map<string, CompileShapes>();
  function entryOf(compile: CompileRef | null): CompileShapes {
    const key = compile?.key ?? EXPORT_KEY;
    const entry = byKey.get(key) ?? { key, compile, symbols: [], specialised: 0, errors: [] };
    byKey.set(key, entry);
    return entry;
  }

  for (const { compile, symbols } of compiles) {
    const entry = entryOf(compile);
    entry.symbols = entry.symbols.concat(symbols);
    entry.specialised += symbols.filter(({ specialised }) => specialised).length;
  }
  for (const error of data_dependent) entryOf(error.compile).errors.push(error);

  const trouble = ({ errors, specialised }: CompileShapes) =>
    errors.length > 0 ? 2 : Math.min(specialised, 1);
  return [...byKey.values()].sort((a, b) => trouble(b) - trouble(a));
}
