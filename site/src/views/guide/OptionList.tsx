import { useLayoutEffect, useRef } from "preact/hooks";
import { useShortcuts } from "../../components/use-shortcuts.ts";
import type { LogOption } from "../../engine/api.ts";
import { withoutBackticks } from "../../text/prose.ts";
import type { Controls } from "./controls.ts";

interface Props {
  options: LogOption[];
  chosen: LogOption | undefined;
  controls: Controls;
}

/** Every row is drawn, so that the browser's own search finds it. */
export function OptionList({ options, chosen, controls }: Props) {
  const at = chosen ? options.indexOf(chosen) : -1;
  useShortcuts({
    j: () => controls.show((options[at + 1] ?? chosen)?.name),
    k: () => controls.show(options[at - 1]?.name),
  });

  // On a phone the list is under the detail, and the two scroll as one.
  const list = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = list.current;
    if (element && element.scrollHeight > element.clientHeight) {
      element.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    } else element?.parentElement?.scrollTo(0, 0);
  }, [chosen]);

  return (
    <nav ref={list} class="guide-list" aria-label="Options">
      <div class="guide-row">
        <a href={controls.hrefOf()} aria-current={chosen ? undefined : "true"}>
          Start from a question
        </a>
      </div>
      {[...new Set(options.map(({ topic }) => topic))].map((topic) => (
        <section key={topic}>
          <h2 class="muted">{topic}</h2>
          {options
            .filter((option) => option.topic === topic)
            .map((option) => (
              <Row
                key={option.name}
                option={option}
                isChosen={option === chosen}
                controls={controls}
              />
            ))}
        </section>
      ))}
    </nav>
  );
}

interface RowProps {
  option: LogOption;
  isChosen: boolean;
  controls: Controls;
}

function Row({ option: { name, summary, current, setting }, isChosen, controls }: RowProps) {
  return (
    <div class="guide-row">
      <input
        type="checkbox"
        aria-label={`Turn on ${name}`}
        disabled={!current}
        checked={controls.partNamed(name) !== undefined}
        onChange={({ currentTarget }) => controls.put(name, currentTarget.checked ? setting : null)}
      />
      <a href={controls.hrefOf(name)} aria-current={isChosen ? "true" : undefined}>
        <span class="mono clip">{name}</span>
        <span class="muted clip">{withoutBackticks(summary)}</span>
      </a>
    </div>
  );
}
