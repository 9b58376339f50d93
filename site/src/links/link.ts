// The URL fragment, which holds all view state. docs/links.md describes the format.

export const LINK_VERSION = 1;

/** Counted from 1, both ends included. */
export interface LineRange {
  first: number;
  last: number;
}

/** Where in a log. */
export interface Place {
  view?: string | undefined;
  process?: string | undefined;
  compile?: string | undefined;
  artifact?: string | undefined;
  item?: string | undefined;
  lines?: LineRange | undefined;
  filter?: string | undefined;
  /** The flame chart's stretch of time, and whether it keeps the time between compiles. */
  range?: string | undefined;
  idle?: string | undefined;
  /** The name of the second log, which the cache and compare views compare with. */
  against?: string | undefined;
  /** The earlier side of a comparison: its process, compile and artifact. */
  base?: string | undefined;
  was?: string | undefined;
  from?: string | undefined;
  /** A comparison's switches: the other direction, text as written, and every line. */
  swap?: string | undefined;
  raw?: string | undefined;
  context?: string | undefined;
  /** The log view's file, its filters besides `compile` and `artifact`, and its open folds. */
  file?: string | undefined;
  rank?: string | undefined;
  level?: string | undefined;
  component?: string | undefined;
  open?: string | undefined;
  /** The modules view's layers shown one by one, its filters, and its chart's root and pass. */
  unfold?: string | undefined;
  collective?: string | undefined;
  noise?: string | undefined;
  zoom?: string | undefined;
  pass?: string | undefined;
  /** The pass whose operations are listed, and the row selected there. */
  tab?: string | undefined;
  row?: string | undefined;
  /** The C++ function whose calls of an operator are listed, or `python`. */
  caller?: string | undefined;
  /** `all` keeps the frames of plumbing in the flame graph. */
  frames?: string | undefined;
  /** A search's switches, with commas: `case`, `word` and `regex`. */
  match?: string | undefined;
  /** The kinds of record that the table lists. */
  kind?: string | undefined;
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

const TEXT_PARAMETERS = [
  "log",
  "view",
  "process",
  "compile",
  "artifact",
  "item",
  "filter",
  "range",
  "idle",
  "against",
  "base",
  "was",
  "from",
  "swap",
  "raw",
  "context",
  "file",
  "rank",
  "level",
  "component",
  "open",
  "unfold",
  "collective",
  "noise",
  "zoom",
  "pass",
  "tab",
  "row",
  "caller",
  "frames",
  "match",
  "kind",
] as const;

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

export function lineRange(one: number, other: number): LineRange {
  return { first: Math.min(one, other), last: Math.max(one, other) };
}

/** A link counts rows from 1. Anything else in its place selects the first. */
export function indexOfRow(row: string | undefined): number {
  return /^[1-9]\d{0,8}$/.test(row ?? "") ? Number(row) - 1 : 0;
}

export function isBlank(link: Link): boolean {
  return fragmentFromLink(link) === "#";
}

/** Leaves `/`, `:` and `,` readable, and escapes the brackets that would end a Markdown link. */
function encode(value: string): string {
  return new URLSearchParams({ value })
    .toString()
    .slice("value=".length)
    .replace(/%2F|%3A|%2C/g, decodeURIComponent);
}
