import { Prose } from "../../components/Prose.tsx";
import { useNavigation } from "../../session/context.ts";
import { formatCount } from "../../text/format.ts";

export type Total = [label: string, count: number, view?: string | false];

/** The first stands out. */
export function Totals({ totals }: { totals: Total[] }) {
  const { hrefTo } = useNavigation();
  return (
    <dl class="totals">
      {totals.map(([label, count, view], index) => (
        <div key={label} class={index === 0 ? "total-main" : undefined}>
          <dt>{view ? <a href={hrefTo({ view })}>{label}</a> : <Prose text={label} />}</dt>
          <dd class="number">{formatCount(count)}</dd>
        </div>
      ))}
    </dl>
  );
}
