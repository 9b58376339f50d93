import { Component } from "preact";
import { Icon } from "../../components/Icon.tsx";
import type { FoldRow, TextRow } from "../../engine/api.ts";
import { lineRange } from "../../links/link.ts";
import type { Navigation } from "../../session/context.ts";
import { formatBytes, plural } from "../../text/format.ts";
import type { Row } from "./feed.ts";
import { toggled } from "./place.ts";

const TONES: Partial<Record<string, string>> = {
  warning: "warning",
  error: "error",
  critical: "error",
};

interface Props<Kind = Row> {
  row: Kind;
  navigation: Navigation;
}

/** Scrolling draws only the rows that are new. */
export class LogRow extends Component<Props<Row | undefined>> {
  override shouldComponentUpdate({ row, navigation }: Props<Row | undefined>): boolean {
    return row !== this.props.row || navigation.place !== this.props.navigation.place;
  }

  override render({ row, navigation }: Props<Row | undefined>) {
    if (!row)
      return (
        <div class="log-row">
          <span class="log-number" />
        </div>
      );
    if ("text" in row) return <Text row={row} navigation={navigation} />;
    return <Folded row={row} navigation={navigation} />;
  }
}

function Text({ row, navigation }: Props<TextRow>) {
  const { place, hrefTo, moveTo } = navigation;
  const { line, starts, fold, level, text, parts, whole_bytes } = row;
  const { lines } = place;
  const here = { ...place, lines: lineRange(line) };

  function select(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.shiftKey && lines) moveTo({ ...place, lines: lineRange(lines.first, line) });
    else
      moveTo(lines?.first === line && lines.last === line ? { ...place, lines: undefined } : here);
  }

  return (
    <div
      class="log-row"
      data-tone={TONES[level ?? ""]}
      data-starts={starts && level !== null}
      aria-current={lines && line >= lines.first && line <= lines.last ? "true" : undefined}
    >
      <a class="log-number" href={hrefTo(here)} tabIndex={-1} onClick={select}>
        {line}
      </a>
      <span class="log-rank">{row.rank !== null && `r${row.rank}`}</span>
      <span class="log-tags">{starts && <Tags row={row} navigation={navigation} />}</span>
      <span class="log-toggle">
        {fold && (
          <button
            type="button"
            aria-label={`The whole message at line ${line}`}
            aria-expanded={fold.open}
            onClick={() => moveTo(toggled(place, row))}
          >
            <Icon name={fold.open ? "down" : "right"} />
          </button>
        )}
      </span>
      <span class="log-text">
        {parts?.map((part, index) => (index % 2 ? <mark>{part}</mark> : part)) ?? (text || <br />)}
      </span>
      {whole_bytes !== undefined && (
        <button type="button" class="text-button" onClick={() => moveTo(here)}>
          Show all {formatBytes(whole_bytes)}
        </button>
      )}
    </div>
  );
}

function Tags({ row, navigation: { hrefTo } }: Props<TextRow>) {
  const { time, level, component, origin, artifact, compile, compile_id } = row;
  const id = compile_id && `[${compile_id}]`;
  return (
    <>
      <span class="log-time">{/\d\d:\d\d:\d\d(.\d{3})?/.exec(time ?? "")?.[0]}</span>
      <span class="log-level" title={level ?? undefined}>
        {level?.[0]?.toUpperCase()}
      </span>
      <span class="log-compile clip">
        {compile ? (
          <a href={hrefTo({ view: "compiles", compile })} tabIndex={-1} title={`Open ${id ?? ""}`}>
            {id}
          </a>
        ) : (
          id
        )}
      </span>
      <span class="clip grow" title={[artifact, component, origin].filter(Boolean).join(" · ")}>
        {artifact ?? component}
      </span>
    </>
  );
}

function Folded({ row, navigation: { place, moveTo } }: Props<FoldRow>) {
  const repeats = `Repeated ${plural(row.repeats ?? 0, "more time")}`;
  return (
    <div class="log-row">
      <span class="log-number" />
      <span class="log-rank">{row.rank !== null && `r${row.rank}`}</span>
      <span class="log-tags" />
      <span class="log-toggle" />
      <button
        type="button"
        class="text-button"
        aria-expanded={row.fold.open}
        onClick={() => moveTo(toggled(place, row))}
      >
        {row.more !== undefined ? `… ${plural(row.more, "more line")}` : repeats}
        {row.fold.open && ":"}
      </button>
    </div>
  );
}
