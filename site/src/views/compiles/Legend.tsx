import { useMemo } from "preact/hooks";
import { Button } from "../../components/Button.tsx";
import { Icon } from "../../components/Icon.tsx";
import { OUTCOMES } from "../../components/outcomes.ts";
import type { CompileRef } from "../../engine/api.ts";
import { useNavigation } from "../../session/context.ts";
import { formatCount } from "../../text/format.ts";

/** Names the outcomes that occur. Each is also a filter. */
export function Legend({ compiles }: { compiles: CompileRef[] }) {
  const { place, moveTo } = useNavigation();
  const counts = useMemo(() => {
    const counted = new Map<string, number>();
    for (const { outcome } of compiles) counted.set(outcome, (counted.get(outcome) ?? 0) + 1);
    return counted;
  }, [compiles]);

  return (
    <div class="legend" role="group" aria-label="Filter by outcome">
      {Object.entries(OUTCOMES).map(([outcome, { label, icon, tone }]) => {
        const count = counts.get(outcome);
        const filter = `is:${outcome}`;
        const active = place.filter === filter;
        return (
          count && (
            <Button
              data-tone={tone}
              aria-pressed={active}
              onClick={() => moveTo({ view: "compiles", filter: active ? undefined : filter })}
            >
              <Icon name={icon} />
              {label} <span class="muted number">{formatCount(count)}</span>
            </Button>
          )
        );
      })}
    </div>
  );
}
