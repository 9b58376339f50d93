import "./Time.css";
import { useState } from "preact/hooks";
import { type Answered, Await, withAnswer } from "../../components/Await.tsx";
import { DownloadButton } from "../../components/Button.tsx";
import { Empty, Notes } from "../../components/Notice.tsx";
import { Page } from "../../components/Page.tsx";
import type { Answer } from "../../engine/api.ts";
import { useLog, useNavigation, useQuery } from "../../session/context.ts";
import { processesWith } from "../../session/facets.ts";
import { formatSeconds } from "../../text/format.ts";
import { FlameChart } from "./FlameChart.tsx";
import { PhaseName } from "./PhaseName.tsx";
import { Totals } from "./Totals.tsx";

interface Props {
  time: Answer<"time">;
}

export const Time = withAnswer({ query: "time" }, Timings);

function Timings({ answer: time }: Answered<"time">) {
  if (time.seconds <= 0 && time.spans === 0)
    return <Empty text="This log records no compile times." notes={time.notes} />;
  return (
    <Page>
      <div class="time lines">
        <Heading time={time} />
        {time.spans > 0 ? <Charted time={time} /> : <Totals time={time} phases={[]} />}
      </div>
    </Page>
  );
}

function Heading({ time: { seconds, forward_seconds, backward_seconds, spans, notes } }: Props) {
  const { engine } = useLog();
  const { process } = useNavigation().place;
  return (
    <header class="lines">
      <div class="inline time-heading">
        <h1>{formatSeconds(seconds)} of compile time</h1>
        {backward_seconds > 0 && (
          <p class="muted">
            {formatSeconds(forward_seconds)} forward, {formatSeconds(backward_seconds)} backward
          </p>
        )}
        {spans > 0 && (
          <DownloadButton
            label="Export for Perfetto"
            name="trace_events.json"
            bytes={() => engine.query({ query: "trace_events", process })}
          />
        )}
      </div>
      <Notes notes={notes} />
    </header>
  );
}

function Charted({ time }: Props) {
  const processes = processesWith(useLog().summary, "compiles");
  const { process, idle } = useNavigation().place;
  const [width] = useState(innerWidth);
  const result = useQuery({ query: "timeline", width, keep_idle: idle !== undefined });
  return (
    <Await result={result}>
      {(timeline) => (
        <>
          <section class="section" aria-label="Timeline">
            <ul class="flame-legend" aria-label="Legend">
              {time.phases.map(({ name, description, seconds }) => (
                <li title={description}>
                  <PhaseName phases={timeline.phases} name={name} />{" "}
                  <span class="muted number">{formatSeconds(seconds)}</span>
                </li>
              ))}
            </ul>
            <FlameChart timeline={timeline} width={width} />
            {processes.length > 1 && process === undefined && (
              <p class="muted">
                The chart shows {timeline.process}, and the totals cover every process. Choose
                another at the top of the page.
              </p>
            )}
          </section>
          <Totals time={time} phases={timeline.phases} />
        </>
      )}
    </Await>
  );
}
