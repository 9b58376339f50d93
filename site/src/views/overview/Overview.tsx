import "./Overview.css";
import { Batches } from "../../components/Batches.tsx";
import { CopyButton } from "../../components/CopyButton.tsx";
import { DownloadButton } from "../../components/DownloadButton.tsx";
import { Findings } from "../../components/Findings.tsx";
import { Icon } from "../../components/Icon.tsx";
import { Notes } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { IS_STANDALONE } from "../../hosting.ts";
import { useLog, useNavigation } from "../../session/context.ts";
import { baseName, formatBytes, formatCount, formatSeconds, plural } from "../../text/format.ts";
import type { ViewProps } from "../view.ts";

export function Overview({ summary }: ViewProps) {
  const { healthy, verdict, findings, notes } = summary;
  const severity = findings[0]?.severity ?? "info";
  return (
    <Page>
      <div class="overview">
        <div class="section">
          <h1 class="verdict" data-tone={healthy ? "good" : severity}>
            <Icon name={healthy ? "check" : severity} label={healthy ? "healthy" : severity} />
            <span>
              <Prose text={verdict} />
            </span>
          </h1>
          <Findings findings={findings} />
          <Notes notes={notes} />
        </div>
        <div class="overview-side">
          <Totals summary={summary} />
          <CopyReport />
          <Files summary={summary} />
        </div>
      </div>
    </Page>
  );
}

function Totals({ summary: { counts, compile_seconds, problem_count } }: ViewProps) {
  const { hrefTo } = useNavigation();
  const totals: [label: string, count: number | null, view?: string][] = [
    ["Compiles", counts.compiles, "compiles"],
    ["Functions", counts.functions],
    ["Graph breaks", counts.graph_breaks, "breaks"],
    ["Places that break", counts.break_sites],
    ["Recompiles", counts.recompiles, "recompiles"],
    ["Failures", counts.failures, "failures"],
    ["Artifacts", counts.artifacts, "artifacts"],
    ["Records", counts.records],
    ["Problems in the log", problem_count, "problems"],
  ];
  return (
    <dl class="totals">
      <div class="total-time">
        <dt>
          {compile_seconds === null ? (
            "Compile time"
          ) : (
            <a href={hrefTo({ view: "time" })}>Compile time</a>
          )}
        </dt>
        <dd class="number">
          {compile_seconds === null ? "not logged" : formatSeconds(compile_seconds)}
        </dd>
      </div>
      {totals.map(([label, count, view]) => (
        <div key={label}>
          <dt>
            {view && count !== 0 ? <a href={hrefTo({ view })}>{label}</a> : <Prose text={label} />}
          </dt>
          <dd class="number">{count === null ? "not logged" : formatCount(count)}</dd>
        </div>
      ))}
    </dl>
  );
}

function CopyReport() {
  const { engine } = useLog();
  const { process } = useNavigation().place;
  const report = async () =>
    new TextDecoder().decode(await engine.content({ query: "markdown", process }));
  return <CopyButton label="Copy as Markdown" text={report} />;
}

function Files({ summary: { files } }: ViewProps) {
  const { engine, origin } = useLog();
  const mayLackFiles = origin.urls.length > 0 || IS_STANDALONE;
  return (
    <Section title={files.length === 1 ? "File" : "Files"}>
      <Batches items={files} first={4}>
        {(shown) =>
          shown.map(({ name, bytes, lines }, index) => (
            <div>
              <p class="mono">{name}</p>
              <p class="muted">
                {formatBytes(bytes)}, {plural(lines, "line")}
              </p>
              {mayLackFiles && (
                <DownloadButton
                  label="Download the raw log"
                  name={baseName(name).replace(/(\.log)?(\.gz)?$/, ".log")}
                  bytes={() => engine.unpack(index)}
                />
              )}
            </div>
          ))
        }
      </Batches>
    </Section>
  );
}
