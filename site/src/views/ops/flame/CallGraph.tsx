import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { CppFrame, QuotedPlace } from "../../../components/Frames.tsx";
import { Link } from "../../../components/Links.tsx";
import type { Answer } from "../../../engine/api.ts";
import { formatPercent, plural } from "../../../text/format.ts";
import { type Box, boxAt, KINDS, neighbour, rowsOf } from "./layout.ts";

const ROW_PIXELS = 20;
/** The drawing's width in its own units, of which one parts a bar from the next. */
const SPAN = 1200;
/** A narrower share of the graph has no room for a name. */
const NAMED_SHARE = 0.03;
const LETTERS_ACROSS = 170;

interface Props {
  flame: Answer<"op_flame">;
  onZoom: (id: number) => void;
}

export function CallGraph({ flame, onZoom }: Props) {
  const rows = useMemo(() => rowsOf(flame), [flame]);
  const drawing = useMemo(() => <Drawing rows={rows} />, [rows]);
  const root = rows.find(([first]) => first?.id === flame.root)?.[0];
  const [pointed, setPointed] = useState<{ box: Box; rows: Box[][]; byKey?: true }>();
  const box = pointed?.rows === rows ? pointed.box : root;
  const cursor = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (pointed?.byKey) cursor.current?.scrollIntoView({ block: "nearest" });
  }, [pointed]);
  useLayoutEffect(() => cursor.current?.scrollIntoView({ block: "nearest" }), [rows]);
  if (!root || !box) return null;

  function boxUnder({ currentTarget, clientX, clientY }: MouseEvent & { currentTarget: Element }) {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    return boxAt(rows, Math.floor((clientY - top) / ROW_PIXELS), (clientX - left) / width);
  }

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.altKey || event.metaKey) return;
    if (event.key === "Enter") onZoom(box.id);
    const next = neighbour(rows, box, event.key);
    if (!next) return;
    event.preventDefault();
    setPointed({ box: next, rows, byKey: true });
  };

  return (
    <>
      <div
        class="call-graph"
        role="img"
        aria-label={`Flame graph of ${plural(root.count, "call")}. Arrow keys move between its bars, and Enter zooms.`}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div
          style={{ height: `${rows.length * ROW_PIXELS}px` }}
          onMouseMove={(event) => {
            const under = boxUnder(event);
            if (under && under !== box) setPointed({ box: under, rows });
          }}
          onMouseLeave={() => setPointed(undefined)}
          onClick={(event) => {
            const under = boxUnder(event);
            if (under) onZoom(under.id);
          }}
        >
          {drawing}
          <div ref={cursor} class="bar-cursor" style={styleOf(box)} />
        </div>
      </div>
      <BarDetail box={box} all={rows[0]?.[0]?.count ?? 0} />
    </>
  );
}

/** There can be tens of thousands of bars, so all those of one colour are one path. */
function Drawing({ rows }: { rows: Box[][] }) {
  const boxes = rows.flat();
  return (
    <>
      <svg viewBox={`0 0 ${SPAN} ${rows.length * ROW_PIXELS}`} preserveAspectRatio="none">
        {Object.keys(KINDS).map((kind) => (
          <path
            key={kind}
            data-kind={kind}
            d={boxes
              .filter((box) => box.kind === kind)
              .map(outlineOf)
              .join("")}
          />
        ))}
      </svg>
      {boxes
        .filter(({ width }) => width >= NAMED_SHARE)
        .map((box) => (
          <div class="bar-label" style={styleOf(box)}>
            {labelOf(box)}
          </div>
        ))}
    </>
  );
}

/** The end of a C++ name tells most, so a narrow bar drops namespaces first. */
function labelOf({ label, kind, width }: Box): string {
  if (kind !== "cpp") return label;
  const parts = label.split("::");
  while (parts.length > 1 && parts.join("::").length > width * LETTERS_ACROSS) parts.shift();
  return parts.join("::");
}

function outlineOf({ left, width, depth }: Box): string {
  const across = (width * SPAN - 1).toFixed(1);
  return `M${(left * SPAN).toFixed(1)} ${depth * ROW_PIXELS}h${across}v${ROW_PIXELS - 1}h-${across}z`;
}

function styleOf({ left, width, depth }: Box) {
  return { left: `${100 * left}%`, width: `${100 * width}%`, top: `${depth * ROW_PIXELS}px` };
}

function BarDetail({ box: { id, label, count, frame, kind }, all }: { box: Box; all: number }) {
  return (
    <div class="bar-detail below-list lines" role="status" aria-label="Bar" tabIndex={0}>
      <p>
        <b>{plural(count, "call")}</b> <span class="muted">{formatPercent(count, all)} of all</span>
      </p>
      {frame &&
        (kind === "cpp" ? <CppFrame key={id} frame={frame} /> : <QuotedPlace frame={frame} />)}
      {kind === "op" && (
        <p class="mono">
          <Link to={{ view: "ops", item: label }}>{label}</Link>
        </p>
      )}
    </div>
  );
}
