import type { CheckedSetting, SettingPart } from "../../engine/api.ts";
import type { Place } from "../../links/link.ts";
import type { Navigation } from "../../session/context.ts";

/** What the guide's parts do to the link, in which `item` is an option and `filter` the setting. */
export interface Controls {
  text: string;
  /** With no name, the questions. */
  hrefOf: (name?: string) => string;
  show: (name?: string) => void;
  type: (text: string) => void;
  partNamed: (name: string) => SettingPart | undefined;
  /** Puts `part` where the setting names this option, or else last. Null takes the option out. */
  put: (name: string, part: string | null) => void;
}

export function controlsOf(
  { place, hrefTo, moveTo }: Navigation,
  checked?: CheckedSetting,
): Controls {
  const here: Place = { view: "options", item: place.item, filter: place.filter };
  const parts = checked?.parts.filter(({ text }) => text !== "") ?? [];
  const partNamed = (name: string) => parts.findLast((part) => part.name === name);
  const type = (filter: string) => moveTo({ ...here, filter });
  return {
    text: place.filter ?? "",
    hrefOf: (item) => hrefTo({ ...here, item }),
    show: (item) => moveTo({ ...here, item }),
    type,
    partNamed,
    put(name, part) {
      const old = partNamed(name);
      const texts = parts.map((each) => (each.name !== name ? each.text : each === old && part));
      type([...texts, !old && part].filter(Boolean).join(","));
    },
  };
}
