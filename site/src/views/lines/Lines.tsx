import "./Lines.css";
import { useCallback, useRef } from "preact/hooks";
import { Each } from "../../components/Batches.tsx";
import { CopyButton, Switch } from "../../components/Button.tsx";
import { Filter } from "../../components/Filter.tsx";
import { Link } from "../../components/Links.tsx";
import { Notice } from "../../components/Notice.tsx";
import { Scroller } from "../../components/Scroller.tsx";
import { Select } from "../../components/Select.tsx";
import { useShortcuts } from "../../components/use-shortcuts.ts";
import { LineField } from "../../editor/LineField.tsx";
import { lineRange, type LineRange } from "../../links/link.ts";
import { useLog, useNavigation } from "../../session/context.ts";
import { consoleFiles } from "../../session/facets.ts";
import { useStore } from "../../store.ts";
import { formatCount, formatPercent, formatShown, plural } from "../../text/format.ts";
import type { ViewProps } from "../view.ts";
import { FacetMenu } from "./FacetMenu.tsx";
import { LineDetail } from "./LineDetail.tsx";
import { LogRow } from "./Rows.tsx";
import type { Frame, Question } from "./feed.ts";
import { namingFile, questionAt, TAGS } from "./place.ts";
import { useFeed } from "./use-feed.ts";
import { useLinesByFile } from "./use-other-files.ts";

const ROW_PIXELS = 18;

export function Lines({ summary }: ViewProps) {
  const { engine } = useLog();
  const plain = useNavigation();
  const { place, goTo } = plain;
  const { lines } = place;
  const files = consoleFiles(summary);
  const isNarrowed = Boolean(place.filter) || TAGS.some((facet) => place[facet]);
  const asked = questionAt(place, summary);
  const spansFiles = isNarrowed && files.length > 1 && place.process === undefined;
  const byFile = useLinesByFile(asked, spansFiles ? files.length : 0);
  // Unless a file was chosen, it is the first that has something to show.
  const firstFound = byFile.findIndex((count) => count > 0);
  const question = { ...asked, file: asked.file ?? (firstFound > 0 ? firstFound : undefined) };
  const feed = useFeed(question, lines);
  const frame = useStore(feed.frame);
  const navigation = files.length > 1 && frame ? namingFile(plain, frame.status.file) : plain;
  const { moveTo } = navigation;
  const error = useStore(feed.error);
  const lineCount = frame?.status.lines ?? 0;
  const view = useRef<HTMLDivElement>(null);
  const focus = () => view.current?.querySelector<HTMLElement>(".log-scroller")?.focus();

  const request = JSON.stringify({ ...question, ...lines });
  const read = useCallback(
    () => engine.query({ query: "lines_text", ...(JSON.parse(request) as Question) }),
    [engine, request],
  );

  function step(by: 1 | -1) {
    const rows = frame?.rows.slice(lines ? 0 : Math.max(Math.ceil(feed.top) - frame.from, 0)) ?? [];
    const numbers = rows.flatMap((row) => ("text" in row ? row.line : []));
    const next =
      lines && by < 0
        ? numbers.findLast((line) => line < lines.first)
        : numbers.find((line) => line > (lines?.last ?? 0));
    if (next !== undefined) moveTo({ ...place, lines: lineRange(next) });
  }
  useShortcuts({
    j: () => step(1),
    k: () => step(-1),
    // The browser's own find sees only the rows that are drawn.
    "Mod+f": () => view.current?.querySelector<HTMLInputElement>("[type=search]")?.select(),
  });

  const facets = frame?.status.facets;
  return (
    <div
      ref={view}
      class="log column"
      data-complete={frame?.status.complete}
      data-raw={question.raw}
      data-ranks={Boolean(facets?.rank.values.length)}
      style={{ "--digits": String(lineCount).length }}
    >
      <Filter label="Search" count={frame ? describe(frame.status, question) : ""} onEnter={focus}>
        <LineField
          lines={lines}
          count={lineCount}
          onLines={(chosen) => moveTo({ ...place, lines: chosen })}
          onDone={focus}
        />
        <CopyButton
          label={copyLabel(lines)}
          text={async () => new TextDecoder().decode(await read())}
        />
      </Filter>
      <div class="toolbar">
        {files.length > 1 && (
          <Select
            class="facet"
            label="File"
            value={frame?.status.file ?? ""}
            options={files.map((name) => [name])}
            onChoose={(file) => goTo({ ...place, file, lines: undefined, open: undefined })}
          />
        )}
        {TAGS.map((facet) => (
          <FacetMenu key={facet} facet={facet} counts={facets?.[facet]} />
        ))}
        {isNarrowed && (
          <button
            type="button"
            class="text-button"
            onClick={() =>
              moveTo({ view: "log", file: place.file, item: place.item, open: place.open, lines })
            }
          >
            Clear filters
          </button>
        )}
        <span class="grow" />
        <Switch
          title="Shorten long messages, and count repeats"
          on={question.fold}
          sets={{ open: question.fold ? "all" : undefined }}
        >
          Fold
        </Switch>
        <Switch
          title="Show and search each line as it was written"
          on={question.raw}
          sets={{ item: question.raw ? undefined : "raw" }}
        >
          Prefixes
        </Switch>
      </div>
      <OtherFiles files={files} counts={byFile} shown={frame?.status.file} />
      {error !== null && <Notice severity="error" text={error} />}
      <div class="log-body">
        <Scroller
          class="log-scroller"
          role="region"
          aria-label="Lines of the log"
          rowPixels={ROW_PIXELS}
          total={frame?.start ? frame.status.page.total : 0}
          start={frame?.start ?? null}
          onLook={(top, height) => feed.look(top, height)}
        >
          {(first, end) =>
            Array.from({ length: end - first }, (_, index) => (
              <LogRow
                key={first + index}
                row={frame?.rows[first + index - frame.from]}
                navigation={navigation}
              />
            ))
          }
        </Scroller>
        {frame && (
          <Placeholder
            frame={frame}
            isOneOfSeveral={spansFiles && (firstFound >= 0 || byFile.length < files.length)}
          />
        )}
      </div>
      {frame?.start && lines && lines.first === lines.last && (
        <LineDetail line={lines.first} read={read} />
      )}
    </div>
  );
}

function describe(status: Frame["status"], { search }: Question): string {
  const { complete, scanned_bytes, bytes, lines, listed_lines, matching_lines } = status;
  const counted = search
    ? plural(matching_lines, "line matches", "lines match")
    : `${formatShown(listed_lines, lines)} ${lines === 1 ? "line" : "lines"}`;
  return complete ? counted : `${counted}, ${formatPercent(scanned_bytes, bytes)} read`;
}

function copyLabel(lines: LineRange | undefined): string {
  if (!lines) return "Copy all";
  return lines.first === lines.last ? `Copy line ${formatCount(lines.first)}` : "Copy lines";
}

function OtherFiles({
  files,
  counts,
  shown,
}: {
  files: string[];
  counts: number[];
  shown?: string;
}) {
  const { place } = useNavigation();
  const others = files.flatMap((file, at) =>
    counts[at] && file !== shown ? [{ file, count: counts[at] }] : [],
  );
  if (others.length === 0) return null;
  return (
    <div class="toolbar other-files" role="group" aria-label="Other files">
      <span class="muted">Also in</span>
      <Each items={others} first={8}>
        {({ file, count }) => (
          <Link to={{ ...place, file, lines: undefined, open: undefined }}>
            {file} ({formatCount(count)})
          </Link>
        )}
      </Each>
    </div>
  );
}

function Placeholder({ frame, isOneOfSeveral }: { frame: Frame; isOneOfSeveral: boolean }) {
  const { start, status } = frame;
  if (start && status.page.total > 0) return null;
  const waiting = start ? "No match so far…" : "Reading up to the line…";
  const none = isOneOfSeveral ? "No line of this file matches." : "No line matches.";
  return <p class="placeholder">{status.complete ? none : waiting}</p>;
}
