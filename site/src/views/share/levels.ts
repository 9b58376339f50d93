import type { PrivacyFinding, PrivacyLevel } from "../../engine/api.ts";

export type Level = PrivacyLevel["name"];

/** Each level removes all that the ones before it do. */
export function isRemoved({ removed_from }: PrivacyFinding, level: Level, levels: PrivacyLevel[]) {
  const rank = (name: Level) => levels.findIndex((each) => each.name === name);
  return rank(removed_from) <= rank(level);
}
