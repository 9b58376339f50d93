import type { Level, Privacy, PrivacyFinding } from "../../engine/privacy.ts";

/** Each level removes all that the ones before it do. */
export function isRemoved({ removed_from }: PrivacyFinding, level: Level, { levels }: Privacy) {
  const rank = (name: Level) => levels.findIndex((each) => each.name === name);
  return rank(removed_from) <= rank(level);
}
