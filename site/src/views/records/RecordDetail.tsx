import { Await } from "../../components/Await.tsx";
import { CopyButton } from "../../components/Button.tsx";
import { LineLink, Link } from "../../components/Links.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { RecordText } from "../../components/RecordText.tsx";
import type { LogRecord } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { formatCount, formatId } from "../../text/format.ts";

export function RecordDetail({ position }: { position: number }) {
  return (
    <Await result={useQuery({ query: "records", at: [position], limit: 1 })}>
      {({ records: [record] }) =>
        record ? <Record record={record} /> : <p class="placeholder">There is no such record.</p>
      }
    </Await>
  );
}

function Record({ record }: { record: LogRecord }) {
  const { position, name, file, line, compile, compile_id, artifact, text = "" } = record;
  const { filter } = useNavigation().place;
  return (
    <Page>
      <h1>{name}</h1>
      <p class="links">
        <CopyButton label="Copy" text={() => text} />
        <LineLink file={file} line={line}>
          Line {formatCount(line)} of the log
        </LineLink>
        {compile && <Link to={{ view: "compiles", compile }}>Compile {formatId(compile_id)}</Link>}
        {artifact && <Link to={{ view: "artifacts", artifact }}>Open its payload</Link>}
      </p>
      <RecordText text={text} found={filter} />
      {!artifact && <Payload position={position} />}
    </Page>
  );
}

/** A timing event's payload is no artifact, so it is shown nowhere else. */
function Payload({ position }: { position: number }) {
  const { value } = useQuery({ query: "records", at: [position], limit: 1, payloads: true });
  const payload = value?.records.find((record) => record.position === position)?.payload;
  if (!payload) return null;
  return (
    <Section title="Payload">
      <RecordText text={payload} />
    </Section>
  );
}
