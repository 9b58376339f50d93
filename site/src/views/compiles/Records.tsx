import { useState } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Button } from "../../components/Button.tsx";
import { Icon } from "../../components/Icon.tsx";
import { LineLink, Link } from "../../components/Links.tsx";
import { Fold } from "../../components/Page.tsx";
import { RECORD_PREFIX, RecordText } from "../../components/RecordText.tsx";
import type { CompileDetail, LogRecord } from "../../engine/api.ts";
import { useLog, useQuery } from "../../session/context.ts";
import { consoleFiles } from "../../session/facets.ts";
import { baseName, formatCount } from "../../text/format.ts";

const PAGE_SIZE = 100;
const PREVIEW_LENGTH = 160;

/** The compile's records, as written. */
export function Records({ compile }: { compile: CompileDetail }) {
  const [from, setFrom] = useState(0);
  return (
    <Await result={useQuery({ query: "records", compile: compile.key, from, limit: PAGE_SIZE })}>
      {({ page: { total }, records }) => (
        <div class="lines">
          <div class="inline">
            <span class="muted grow">
              Records {formatCount(Math.min(from + 1, total))} to{" "}
              {formatCount(Math.min(from + PAGE_SIZE, total))} of {formatCount(total)}, by line of
              the log
            </span>
            <Button class="square" disabled={from === 0} onClick={() => setFrom(from - PAGE_SIZE)}>
              <Icon name="left" label="Earlier records" />
            </Button>
            <Button
              class="square"
              disabled={from + PAGE_SIZE >= total}
              onClick={() => setFrom(from + PAGE_SIZE)}
            >
              <Icon name="right" label="Later records" />
            </Button>
          </div>
          <div class="records">
            {records.map((record) => (
              <Record key={record.line} record={record} />
            ))}
          </div>
        </div>
      )}
    </Await>
  );
}

function Record({ record: { file, line, kind, text = "", artifact } }: { record: LogRecord }) {
  const isConsole = consoleFiles(useLog().summary).includes(file);
  // The preview leaves out the prefix of a TORCH_TRACE record.
  const fields = RECORD_PREFIX.exec(text)?.[0].length ?? 0;
  const title = (
    <span class="mono">
      <span class="muted record-line">{line}</span> {kind}{" "}
      <span class="muted">
        {artifact ? baseName(artifact) : text.slice(fields, fields + PREVIEW_LENGTH)}
      </span>
    </span>
  );
  return (
    <Fold title={title}>
      <div class="record lines">
        <RecordText text={text} />
        <p class="links">
          {artifact && <Link to={{ view: "artifacts", artifact }}>Open its payload</Link>}
          {isConsole && (
            <LineLink file={file} line={line}>
              Show it in the log
            </LineLink>
          )}
        </p>
      </div>
    </Fold>
  );
}
