import type { ComponentChildren } from "preact";
import { ChipLinks } from "../../components/Compile.tsx";
import { Cost, mostSeconds } from "../../components/Cost.tsx";
import { Location } from "../../components/Frames.tsx";
import { Link } from "../../components/Links.tsx";
import { Prose, Term } from "../../components/Prose.tsx";
import { Table } from "../../components/Table.tsx";
import type { Time } from "../../engine/api.ts";
import { useNavigation } from "../../session/context.ts";
import { formatCount, formatPercent, formatSeconds } from "../../text/format.ts";
import { PhaseName } from "./PhaseName.tsx";

/** `phases` is the flame chart's order of colours. */
export function Totals({ time, phases }: { time: Time; phases: string[] }) {
  const { place } = useNavigation();
  const tabs = [
    { item: undefined, title: "By function", rows: time.functions },
    { item: "phases", title: "By phase", rows: time.phases },
    { item: "passes", title: "By pass", rows: time.passes },
  ].filter(({ rows }) => rows.length > 0);
  const current = tabs.find(({ item }) => item === place.item) ?? tabs[0];

  return (
    <section class="section" aria-label="Totals">
      <nav class="tabs" aria-label="Ways to total the time">
        {tabs.map((tab) => (
          <Link
            to={{ ...place, item: tab.item }}
            aria-current={tab === current ? "page" : undefined}
          >
            {tab.title} <span class="muted">{formatCount(tab.rows.length)}</span>
          </Link>
        ))}
      </nav>
      {current?.rows === time.functions && (
        <Shares heading="Function" rows={time.functions} total={time}>
          {({ title, place, compiles }) => (
            <div class="inline">
              {title}
              {place && <Location frame={{ ...place, function: null }} />}
              <ChipLinks compiles={compiles} first={3} />
            </div>
          )}
        </Shares>
      )}
      {current?.rows === time.phases && (
        <Shares heading="Phase" rows={time.phases} total={time}>
          {({ name, description }) => (
            <div class="inline">
              <PhaseName phases={phases} name={name} />
              <Prose in="span" class="muted" text={description} />
            </div>
          )}
        </Shares>
      )}
      {current?.rows === time.passes && (
        <Shares
          heading={
            <>
              Pass, by <Term name="own time">own time</Term>
            </>
          }
          rows={time.passes}
          total={time}
        >
          {({ name, phase, count }) => (
            <div class="inline">
              <span class="mono">{name}</span>
              <span class="muted">
                <PhaseName phases={phases} name={phase} />
                {count > 1 && ` · ${formatCount(count)} times`}
              </span>
            </div>
          )}
        </Shares>
      )}
    </section>
  );
}

type TimeShare = Pick<Time, "seconds" | "forward_seconds" | "backward_seconds">;

interface SharesProps<Row> {
  heading: ComponentChildren;
  rows: Row[];
  total: TimeShare;
  children: (row: Row) => ComponentChildren;
}

function Shares<Row extends TimeShare>({ heading, rows, total, children }: SharesProps<Row>) {
  const most = mostSeconds(rows);
  const directions = total.backward_seconds > 0;
  const halves = ["Forward", "Backward"].map(
    (name) => directions && <span class="direction">{name}</span>,
  );
  return (
    <Table
      class="shares"
      columns={[heading, ...halves, "Total", "Share"]}
      figures={directions ? 4 : 2}
      rows={rows}
      first={25}
    >
      {(row) => (
        <>
          <td>{children(row)}</td>
          {directions &&
            [row.forward_seconds, row.backward_seconds].map((seconds) => (
              <td class="figure direction muted">{seconds > 0 && formatSeconds(seconds)}</td>
            ))}
          <td class="figure">
            <Cost seconds={row.seconds} most={most} />
          </td>
          <td class="figure muted">{formatPercent(row.seconds, total.seconds)}</td>
        </>
      )}
    </Table>
  );
}
