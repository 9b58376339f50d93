// The modules view's part of a link.
import type { Pass } from "../../../engine/api.ts";
import type { Place } from "../../../links/link.ts";
import { PASSES } from "../../../text/collectives.ts";

/** In `open`, makes every module start open. */
export const EVERY = "*";

/** Names have commas between them, so a comma in a name is escaped. */
export function namesFrom(list = ""): string[] {
  const names = list.split(",").filter(Boolean);
  return names.map((name) => name.replace(/%2C|%25/g, decodeURIComponent));
}

export function listFrom(names: string[]): string {
  return names.map((name) => name.replace(/[,%]/g, encodeURIComponent)).join();
}

export function withToggled(names: string[], name: string): string[] {
  return names.includes(name) ? names.filter((other) => other !== name) : [...names, name];
}

export function passFrom(name: string | undefined): Pass | undefined {
  return PASSES.find((pass) => pass === name);
}

/** The same view and tab, with another module selected. */
export function atModule(place: Place, fqn: string): Place {
  return { ...place, item: fqn, row: undefined };
}
