import "./Overview.css";
import type { ComponentChildren } from "preact";
import { Batches } from "../../components/Batches.tsx";
import { CopyButton } from "../../components/CopyButton.tsx";
import { DownloadButton } from "../../components/DownloadButton.tsx";
import { Icon } from "../../components/Icon.tsx";
import { Notes } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { IS_STANDALONE } from "../../hosting.ts";
import { useLog, useNavigation } from "../../session/context.ts";
import { baseName, formatBytes, plural } from "../../text/format.ts";
import type { ViewProps } from "../view.ts";

type Props = ViewProps & Record<"totals" | "children", ComponentChildren>;

/** What the overview of every format has: the verdict, the notes and the files. */
export function OverviewFrame({ summary, totals, children }: Props) {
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
          {children}
          <Notes notes={notes} />
        </div>
        <div class="overview-side">
          {totals}
          <CopyReport />
          <Files summary={summary} />
        </div>
      </div>
    </Page>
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
          shown.map(({ name, bytes, lines, digest }, index) => (
            <div>
              <p class="mono">{name}</p>
              <p class="muted">
                {formatBytes(bytes)}, {plural(lines, "line")}
                {digest && `, through the digest ${baseName(digest)}`}
              </p>
              {mayLackFiles && !digest && (
                <DownloadButton
                  label="Download the raw log"
                  name={unpackedName(name)}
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

function unpackedName(path: string): string {
  const name = baseName(path).replace(/\.gz$/, "");
  return /\.(log|jsonl?|txt)$/.test(name) ? name : `${name}.log`;
}
