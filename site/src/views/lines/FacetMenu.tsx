import { useId, useState } from "preact/hooks";
import { Button } from "../../components/Button.tsx";
import { Icon } from "../../components/Icon.tsx";
import type { FacetCounts, Facets } from "../../engine/api.ts";
import { useNavigation } from "../../session/context.ts";
import { formatCount, plural } from "../../text/format.ts";
import { listOf } from "./place.ts";

const TITLES: Record<keyof Facets, string> = {
  rank: "Rank",
  level: "Level",
  component: "Component",
  artifact: "Artifact",
  compile: "Compile",
};
const COMPONENTS: Partial<Record<string, string>> = { cpp: "C++", output: "program output" };

/** Picks the values of one facet to keep or to hide. Absent if the log has none. */
export function FacetMenu({
  facet,
  counts,
}: {
  facet: keyof Facets;
  counts: FacetCounts | undefined;
}) {
  const { place, moveTo } = useNavigation();
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  const chosen = listOf(place[facet]);
  const { values = [], unlisted = 0 } = counts ?? {};
  const [hasHadValues, setHadValues] = useState(false);
  if (values.length > 0 && !hasHadValues) setHadValues(true);
  if (!hasHadValues && chosen.length === 0) return null;

  const labelOf = (value: string) => (facet === "component" ? (COMPONENTS[value] ?? value) : value);
  const describe = (entry: string) =>
    entry.startsWith("-") ? `not ${labelOf(entry.slice(1))}` : labelOf(entry);
  // What is chosen stays in the menu even if no line has it, so that it can be undone.
  const absent = chosen
    .map((entry) => ({ value: entry.replace(/^-/, ""), lines: 0 }))
    .filter((each) => !values.some(({ value }) => value === each.value));

  function toggle(entry: string, opposite: string) {
    const others = chosen.filter((each) => each !== entry && each !== opposite);
    moveTo({ ...place, [facet]: (chosen.includes(entry) ? others : [...others, entry]).join() });
  }

  /** A popover is in the top layer, where it knows nothing of its button. */
  function placeMenu({ currentTarget }: { currentTarget: HTMLElement }) {
    const { left, bottom } = currentTarget.getBoundingClientRect();
    const style = document.getElementById(id)?.style;
    style?.setProperty("--left", `${left}px`);
    style?.setProperty("--top", `${bottom + 4}px`);
  }

  return (
    <>
      <Button class="facet" data-active={chosen.length > 0} popovertarget={id} onClick={placeMenu}>
        <span class="clip">
          {TITLES[facet]}
          {chosen.length > 0 && `: ${chosen.map(describe).join(", ")}`}
        </span>
        <Icon name="down" />
      </Button>
      <div
        id={id}
        class="facet-menu"
        popover="auto"
        role="group"
        aria-label={`${TITLES[facet]}, with counts of lines`}
        onBeforeToggle={({ newState }) => setOpen(newState === "open")}
      >
        {isOpen &&
          [...values, ...absent].map(({ value, lines }) => (
            <div key={value} data-hidden={chosen.includes(`-${value}`)}>
              <label class="grow">
                <input
                  type="checkbox"
                  checked={chosen.includes(value)}
                  onChange={() => toggle(value, `-${value}`)}
                />
                <span class="clip grow">{labelOf(value)}</span>
                <span class="muted number">{formatCount(lines)}</span>
              </label>
              <button
                type="button"
                class="text-button"
                aria-label={`Hide ${labelOf(value)}`}
                aria-pressed={chosen.includes(`-${value}`)}
                onClick={() => toggle(`-${value}`, value)}
              >
                Hide
              </button>
            </div>
          ))}
        {values.length + absent.length === 0 && <p class="muted">The other filters leave none.</p>}
        {unlisted > 0 && (
          <p class="muted">
            And {plural(unlisted, "other")}. Narrow the other filters to list them.
          </p>
        )}
      </div>
    </>
  );
}
