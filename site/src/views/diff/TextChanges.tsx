import { Await } from "../../components/Await.tsx";
import { Each } from "../../components/Batches.tsx";
import { Switch } from "../../components/Button.tsx";
import type { DiffLine, LinePair, SkippedLines } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { formatCount } from "../../text/format.ts";
import { runsAgainst } from "../../text/word-diff.ts";
import { useSides } from "./sides.ts";

const FIRST_ROWS = 300;
const EVERY_LINE = 2 ** 31;

export function TextChanges({ was, now }: { was: string; now: string }) {
  const { place } = useNavigation();
  const raw = place.raw !== undefined;
  const showsAll = place.context !== undefined;
  const context = showsAll ? EVERY_LINE : undefined;
  const result = useQuery({ query: "artifact_diff", ...useSides().sides, was, now, raw, context });
  return (
    <Await result={result}>
      {({ added, removed, rows }) => (
        <>
          <div class="toolbar">
            <span class="grow" role="status">
              {added + removed === 0
                ? "No difference"
                : `Lines: ${formatCount(removed)} removed, ${formatCount(added)} added`}
            </span>
            <Switch on={showsAll} sets={{ context: showsAll ? undefined : "1" }}>
              Every line
            </Switch>
            <Switch
              on={raw}
              sets={{ raw: raw ? undefined : "1" }}
              title="Keep addresses, paths, hashes and generated names"
            >
              Raw
            </Switch>
          </div>
          <div class="text-changes" key={now} role="region" aria-label="Differences" tabIndex={0}>
            <header>
              <span class="clip">{was}</span>
              <span class="clip">{now}</span>
            </header>
            <Each items={rows} first={FIRST_ROWS}>
              {(row) => <Row row={row} />}
            </Each>
          </div>
        </>
      )}
    </Await>
  );
}

function Row({ row }: { row: LinePair | SkippedLines }) {
  if ("skipped" in row) return <p class="muted">{formatCount(row.skipped)} equal lines</p>;
  const { was, now, differs } = row;
  return (
    <div>
      <Side own={was} other={now} mark={differs ? "−" : ""} />
      <Side own={now} other={was} mark={differs ? "+" : ""} />
    </div>
  );
}

function Side({ own, other, mark }: Record<"own" | "other", DiffLine | null> & { mark: string }) {
  if (!own) return <div />;
  const runs =
    mark && other ? runsAgainst(own.text, other.text) : [{ text: own.text, differs: false }];
  return (
    <div data-tone={mark ? (mark === "+" ? "good" : "error") : undefined}>
      <span class="muted">{own.line}</span>
      <span>{mark}</span>
      <pre>{runs.map(({ text, differs }) => (differs ? <mark>{text}</mark> : text))}</pre>
    </div>
  );
}
