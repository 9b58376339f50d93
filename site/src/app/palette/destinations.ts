import type { Artifact, ListedCompile, SourceFile } from "../../engine/api.ts";
import { lineRange, type Place } from "../../links/link.ts";
import { matcher } from "../../text/filter.ts";
import { asCompileKey, baseName, briefLocation, formatBytes, plural } from "../../text/format.ts";

export interface Destination {
  kind: "View" | "Function" | "Compile" | "File" | "Line" | "Artifact" | "Search";
  name: string;
  note: string;
  place: Place;
}

/** Each opens at its first compile, which links to the others. */
export function functionsOf(compiles: ListedCompile[]): Destination[] {
  const functions = new Map<string, { first: ListedCompile; count: number }>();
  for (const compile of compiles) {
    if (compile.function === null) continue;
    const identity = JSON.stringify([compile.title, compile.place?.file, compile.place?.line]);
    const known = functions.get(identity) ?? { first: compile, count: 0 };
    functions.set(identity, { ...known, count: known.count + 1 });
  }
  return [...functions.values()].map(({ first: { title, key, place }, count }) => ({
    kind: "Function",
    name: title,
    note: [place && briefLocation(place), plural(count, "compile")].filter(Boolean).join(" · "),
    place: { view: "compiles", compile: key },
  }));
}

export function toCompile({ key, title }: ListedCompile): Destination {
  return { kind: "Compile", name: key, note: title, place: { view: "compiles", compile: key } };
}

export function toFile({ file, short_file }: SourceFile): Destination {
  const name = baseName(file);
  return { kind: "File", name, note: short_file, place: { view: "source", item: file } };
}

export function toArtifact({ name, size }: Artifact): Destination {
  const place = { view: "artifacts", artifact: name };
  return { kind: "Artifact", name, note: formatBytes(size), place };
}

/** Those with every word typed, best first and otherwise in their order, and last a search. */
export function ranked(all: Destination[], typed: string, most: number): Destination[] {
  const filter = typed.trim();
  if (!filter) return all.slice(0, most);
  const wanted = asCompileKey(filter).toLowerCase();
  const hasWords = matcher(wanted);
  const tests: ((name: string) => boolean)[] = [
    (name) => name === wanted || name.endsWith(`/${wanted}`),
    (name) => name.startsWith(wanted) || baseName(name).startsWith(wanted),
    hasWords,
    () => true,
  ];
  const tiers = tests.map((): Destination[] => []);
  for (const destination of all) {
    const { kind, name, note } = destination;
    if (!hasWords(`${name} ${note} ${kind}`)) continue;
    tiers[tests.findIndex((passes) => passes(name.toLowerCase()))]?.push(destination);
  }
  const place = { view: "search", filter };
  const search: Destination = { kind: "Search", name: filter, note: "in the whole log", place };
  return [...[...linesAt(all, filter), ...tiers.flat()].slice(0, most), search];
}

/** For `train.py:18`, that line in each file whose path ends so. */
function linesAt(all: Destination[], typed: string): Destination[] {
  const [, path, line] = /^(.+):([1-9]\d{0,8})$/.exec(typed) ?? [];
  if (!path) return [];
  return all
    .filter(({ kind, place }) => kind === "File" && `/${place.item ?? ""}`.endsWith(`/${path}`))
    .map(({ name, note, place }) => ({
      kind: "Line",
      name: `${name}:${line ?? ""}`,
      note,
      place: { ...place, lines: lineRange(Number(line)) },
    }));
}
