// The URL fragment, which holds all view state. docs/reference/links.md describes the format.

export const LINK_VERSION = 1;

/** Counted from 1, both ends included. */
export interface LineRange {
  first: number;
  last: number;
}

const PLACE_PARAMETERS = [
  "view",
  "process",
  "compile",
  "artifact",
  "item",
  "filter",
  // The flame chart's stretch of time, and whether it keeps the time between compiles.
  "range",
  "idle",
  // The fingerprint of the second log, which the cache and compare views compare with.
  "against",
  // The earlier side of a comparison: its process, compile and artifact.
  "base",
  "was",
  "from",
  // A comparison's switches: the other direction, text as written, and every line.
  "swap",
  "raw",
  "context",
  // The log view's file, its filters besides `compile` and `artifact`, and its open folds.
  "file",
  "rank",
  "level",
  "component",
  "open",
  // The modules view's layers shown one by one, its filters, and its chart's root and pass.
  "unfold",
  "collective",
  "noise",
  "zoom",
  "pass",
  // The pass whose operations are listed, and the row selected there.
  "tab",
  "row",
  // The C++ function whose calls of an operator are listed, or `python`.
  "caller",
  // `all` keeps the frames of plumbing in the flame graph.
  "frames",
  // A search's switches, with commas: `case`, `word` and `regex`.
  "match",
  // The kinds of record that the table lists.
  "kind",
] as const;
const TEXT_PARAMETERS = ["log", ...PLACE_PARAMETERS] as const;

/** Where in a log. */
export interface Place extends Partial<Record<(typeof PLACE_PARAMETERS)[number], string>> {
  lines?: LineRange;
}

/** Which log: the addresses of its files, its fingerprint, or neither. */
export interface Origin {
  urls: string[];
  log?: string | undefined;
}

export type Link = Origin & Place;

/** A link in a format that this version does not know. */
export interface FutureLink {
  futureVersion: string;
}

export function linkFromFragment(fragment: string): Link | FutureLink {
  // A first part with no `=` is an artifact's name.
  const query = fragment.replace(/^#/, "").replace(/^[^=&]+(?=&|$)/, "artifact=$&");
  const parameters = new URLSearchParams(query);

  const version = parameters.get("v");
  if (version && version !== String(LINK_VERSION)) return { futureVersion: version };

  const link: Link = { urls: parameters.getAll("url").filter(Boolean) };
  for (const name of TEXT_PARAMETERS) {
    const value = parameters.get(name);
    if (value) link[name] = value;
  }
  const lines = parseLines(parameters.get("lines") ?? "");
  return lines ? { ...link, lines } : link;
}

export function fragmentFromLink(link: Link): string {
  const parts = [
    ...link.urls.map((url) => `url=${encode(url)}`),
    ...TEXT_PARAMETERS.flatMap((name) => (link[name] ? `${name}=${encode(link[name])}` : [])),
    ...(link.lines ? [`lines=${formatLines(link.lines)}`] : []),
  ];
  return parts.length > 0 ? `#v=${LINK_VERSION}&${parts.join("&")}` : "#";
}

export function parseLines(text: string): LineRange | undefined {
  const match = /^([1-9]\d*)(?:-([1-9]\d*))?$/.exec(text.trim());
  return match ? lineRange(Number(match[1]), Number(match[2] ?? match[1])) : undefined;
}

export function formatLines({ first, last }: LineRange): string {
  return first === last ? `${first}` : `${first}-${last}`;
}

export function lineRange(one: number, other = one): LineRange {
  return { first: Math.min(one, other), last: Math.max(one, other) };
}

/** Zero for anything but a whole number, which is all that the core accepts. */
export function wholeNumber(text = ""): number {
  return /^\d{1,9}$/.test(text) ? Number(text) : 0;
}

/** A link counts rows from 1. Anything else in its place selects the first. */
export function indexOfRow(row: string | undefined): number {
  return Math.max(wholeNumber(row) - 1, 0);
}

/** Names have commas between them, so a comma in a name is escaped. */
export function namesFrom(list = ""): string[] {
  const names = list.split(",").filter(Boolean);
  return names.map((name) => name.replace(/%2C|%25/g, decodeURIComponent));
}

export function listFrom(names: string[]): string {
  return names.map((name) => name.replace(/[,%]/g, encodeURIComponent)).join();
}

export function isBlank(link: Link): boolean {
  return fragmentFromLink(link) === "#";
}

/** Leaves `/`, `:`, `,` and `@` readable, and escapes the brackets that would end a Markdown link. */
function encode(value: string): string {
  return new URLSearchParams({ value })
    .toString()
    .slice("value=".length)
    .replace(/%2F|%3A|%2C|%40/g, decodeURIComponent);
}
