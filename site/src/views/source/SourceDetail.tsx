import { useCallback } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Button } from "../../components/Button.tsx";
import { Link } from "../../components/Links.tsx";
import { Notice } from "../../components/Notice.tsx";
import { Page } from "../../components/Page.tsx";
import type { SourceText } from "../../engine/api.ts";
import { lineRange } from "../../links/link.ts";
import { useLog, useNavigation } from "../../session/context.ts";
import type { LocalFile } from "../../session/files.ts";
import { useTask } from "../../session/use-promise.ts";
import { plural } from "../../text/format.ts";
import { Listing } from "./Listing.tsx";

const LINES_LINKED = 24;

interface Props {
  path: string;
  /** The reader's own copy of the file. */
  real: LocalFile | undefined;
  onPick: (what: "files" | "folder") => void;
}

export function SourceDetail({ path, real, onPick }: Props) {
  const { engine } = useLog();
  const { process } = useNavigation().place;
  const read = useCallback(async () => {
    const text = await real?.file.text();
    return { real, source: await engine.query({ query: "source", process, file: path, text }) };
  }, [engine, process, path, real]);

  return (
    <Await result={useTask(read)}>
      {({ real, source }) => (
        <>
          <header class="source-heading lines">
            <div class="inline">
              <div class="source-title">
                <h1 class="mono" title={source.file}>
                  {source.short_file}
                </h1>
                <p class="muted">
                  {real
                    ? `Filled in from ${real.name}. The log quotes ${plural(source.quoted_lines, "line")} of it.`
                    : `Rebuilt from the ${plural(source.quoted_lines, "line")} that the log quotes. Drop the real file here to see the rest.`}
                </p>
              </div>
              <Button onClick={() => onPick("files")}>Add files</Button>
              <Button onClick={() => onPick("folder")}>Add a folder</Button>
            </div>
            {real && source.annotations > 0 && (
              <LineLinks
                label="Notes on line"
                file={source.file}
                lines={source.lines
                  .filter(({ annotations }) => annotations.length > 0)
                  .map(({ line }) => line)}
              />
            )}
            {source.mismatches.length > 0 && <Mismatches source={source} />}
          </header>
          <Page key={source.file}>
            <Listing key={real?.name} source={source} />
          </Page>
        </>
      )}
    </Await>
  );
}

function Mismatches({ source: { file, mismatches } }: { source: SourceText }) {
  return (
    <Notice
      severity="warning"
      text={`This file differs from the log on ${plural(mismatches.length, "quoted line")}. It has changed since the run, or is another file, so the notes may be on the wrong lines.`}
    >
      <LineLinks label="See line" file={file} lines={mismatches} />
    </Notice>
  );
}

function LineLinks({ label, file, lines }: { label: string; file: string; lines: number[] }) {
  const { place } = useNavigation();
  return (
    <p class="inline">
      <span class="muted">{label}</span>
      {lines.slice(0, LINES_LINKED).map((line) => (
        <Link to={{ ...place, item: file, lines: lineRange(line) }}>{line}</Link>
      ))}
      {lines.length > LINES_LINKED && <span class="muted">and later ones</span>}
    </p>
  );
}
