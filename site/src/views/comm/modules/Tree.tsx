import { Await } from "../../../components/Await.tsx";
import { Badge } from "../../../components/Badge.tsx";
import { Icon } from "../../../components/Icon.tsx";
import { PagedList } from "../../../components/PagedList.tsx";
import { Term } from "../../../components/Prose.tsx";
import type { Collectives, OutlineRow } from "../../../engine/api.ts";
import { useNavigation } from "../../../session/context.ts";
import { countIn, listCollectives, totalIn } from "../../../text/collectives.ts";
import { formatCount } from "../../../text/format.ts";
import { withoutBackticks } from "../../../text/prose.ts";
import { type Outline, useOutline } from "./use-outline.ts";

const MAX_INDENT = 12;

export function Tree({ hasCheckpointing }: { hasCheckpointing: boolean }) {
  const { filter, collective } = useNavigation().place;
  const outline = useOutline();
  const { pages, selected, select, selectAt, toggle, toggleFold } = outline;
  const current = pages.rowAt(selected);
  const keys = current && {
    ArrowRight() {
      if (current.is_open) selectAt(selected + 1, "key");
      else if (current.has_children) toggle(current);
      else if (current.is_folded) toggleFold(current);
    },
    ArrowLeft: () => (current.is_open ? toggle(current) : select(current.parent ?? current.fqn)),
    Enter: () => (current.fold ? toggleFold(current) : toggle(current)),
  };
  return (
    <>
      <div class="module-columns muted">
        <span class="grow">Module</span>
        <span class="figure count pass">Forward</span>
        <span class="figure count pass">Backward</span>
        {hasCheckpointing && (
          <span class="figure count pass">
            <Term name="activation checkpointing">(Recomp.)</Term>
          </span>
        )}
        <span class="figure count" title="Without those of the modules inside it">
          Own
        </span>
        <span class="figure count">All</span>
      </div>
      <Await result={pages.head}>
        {({ page: { total } }) =>
          total === 0 ? (
            <p class="placeholder">No module matches.</p>
          ) : (
            <PagedList
              key={[filter, collective].join()}
              role="tree"
              label="Modules, with their collectives"
              total={total}
              pages={pages}
              selected={selected}
              onSelect={selectAt}
              keys={keys}
              isMain
              attributesOf={({ depth, has_children, is_open }) => ({
                "aria-level": depth + 1,
                "aria-expanded": has_children ? is_open : undefined,
              })}
            >
              {(row) => <Row row={row} only={collective} outline={outline} />}
            </PagedList>
          )
        }
      </Await>
    </>
  );
}

interface RowProps {
  row: OutlineRow;
  only: string | undefined;
  outline: Outline;
}

function Row({ row, only, outline }: RowProps) {
  const { fqn, name, type, depth, fold, odd, is_folded, has_children, is_open } = row;
  const className = type?.slice(type.lastIndexOf(".") + 1);
  const instead = (act: (row: OutlineRow) => void) => (event: Event) => {
    event.stopPropagation();
    act(row);
  };
  const pass = (counts: Collectives, isPart = false) => (
    <span class="figure count pass" title={listCollectives(counts)}>
      {figure(countIn(counts, only), isPart)}
    </span>
  );
  return (
    <>
      <span class="indent" style={{ "--depth": Math.min(depth, MAX_INDENT) }} />
      <span class="twisty" onClick={instead(outline.toggle)}>
        {has_children && <Icon name={is_open ? "down" : "right"} />}
      </span>
      <span class="module-name grow" title={fqn}>
        <span class="clip mono">{is_folded ? fold?.title : name}</span>
        {fold?.first === fqn && (
          <span
            class="tag fold-switch"
            title={
              is_folded
                ? "Identical layers; the counts are of each. Click to unfold."
                : `Fold ${fold.title}`
            }
            onClick={instead(outline.toggleFold)}
          >
            {is_folded ? `× ${formatCount(fold.count)}` : "fold"}
          </span>
        )}
        {odd && (
          <span title={withoutBackticks(odd)}>
            <Badge tone="warning">odd one out</Badge>
          </span>
        )}
        <span class="clip muted module-type">
          <span>{className !== name && className}</span>
        </span>
      </span>
      {pass(row.forward)}
      {pass(row.backward)}
      {row.checkpointing && pass(row.checkpointing, true)}
      <b class="figure count">{figure(totalIn(row.own, only))}</b>
      <span class="figure count">{figure(totalIn(row, only))}</span>
    </>
  );
}

function figure(count: number, isPart = false): string {
  if (count === 0) return "";
  return isPart ? `(${formatCount(count)})` : formatCount(count);
}
