import "./Source.css";
import { useEffect, useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Badge } from "../../components/Badge.tsx";
import { Filter, useFiltered } from "../../components/Filter.tsx";
import { List, TwoLineRow } from "../../components/List.tsx";
import { Empty, Notice } from "../../components/Notice.tsx";
import { Split } from "../../components/Split.tsx";
import type { SourceFile } from "../../engine/api.ts";
import { useLog, useNavigation, useQuery } from "../../session/context.ts";
import { type LocalFile, pickFiles } from "../../session/files.ts";
import { supplySource } from "../../session/source-files.ts";
import { useStore } from "../../store.ts";
import { baseName, formatShown, plural } from "../../text/format.ts";
import { SourceDetail } from "./SourceDetail.tsx";
import { bestMatch } from "./matching.ts";

const textsOf = ({ file }: SourceFile) => [file];

export function Source() {
  const { item } = useNavigation().place;
  const log = useLog();
  const result = useQuery({ query: "source_files" });
  const unmatched = useStore(log.lacksSource);
  useEffect(() => () => void (log.lacksSource.value = false), [log]);
  const supply = async (listing: Promise<LocalFile[]>) => supplySource(log, await listing);

  return (
    <>
      {unmatched && (
        <div class="source-notice">
          <Notice severity="warning" text="The log mentions no file of that name." />
        </div>
      )}
      <Await result={result}>
        {({ files }) =>
          files.length > 0 || item !== undefined ? (
            <Files files={files} onPick={(what) => void supply(pickFiles(what))} />
          ) : (
            <Empty text="This log quotes no source code." />
          )
        }
      </Await>
    </>
  );
}

interface Props {
  files: SourceFile[];
  onPick: (what: "files" | "folder") => void;
}

function Files({ files, onPick }: Props) {
  const { item } = useNavigation().place;
  const supplied = useStore(useLog().realFiles);
  const paths = useMemo(() => files.map(({ file }) => file), [files]);
  const rows = useFiltered(files, textsOf);
  const path = item ?? rows[0]?.file;

  const list = (
    <>
      <Filter label="Filter by path" count={formatShown(rows.length, files.length)} />
      <List
        label="Source files, your own first"
        rows={rows}
        selected={rows.findIndex(({ file }) => file === path)}
        placeOf={({ file }) => ({ view: "source", item: file })}
      >
        {({ file, short_file, origin, quoted_lines, annotations }) => (
          <TwoLineRow
            title={baseName(short_file)}
            figure={
              bestMatch(file, paths, supplied) ? (
                <Badge tone="good">filled in</Badge>
              ) : (
                origin !== "user" && <span class="tag">{origin}</span>
              )
            }
            detail={short_file.slice(0, -baseName(short_file).length)}
            aside={annotations > 0 ? plural(annotations, "note") : plural(quoted_lines, "line")}
          />
        )}
      </List>
    </>
  );

  return (
    <Split view="source" label="files" list={list} chosen={item !== undefined}>
      {path === undefined ? (
        <p class="placeholder">Nothing matches the filter.</p>
      ) : (
        <SourceDetail path={path} real={bestMatch(path, paths, supplied)} onPick={onPick} />
      )}
    </Split>
  );
}
