import { Await } from "../../../components/Await.tsx";
import { Each } from "../../../components/Batches.tsx";
import { PagedList } from "../../../components/PagedList.tsx";
import { Prose } from "../../../components/Prose.tsx";
import { usePages } from "../../../components/use-pages.ts";
import type { ListedOperation, Pass } from "../../../engine/api.ts";
import { wholeNumber } from "../../../links/link.ts";
import { useLog, useNavigation } from "../../../session/context.ts";
import { usePromise } from "../../../session/use-promise.ts";
import { collectiveName } from "../../../text/collectives.ts";
import { plural } from "../../../text/format.ts";
import { Cause, changeOf, Inferred, operandsOf } from "./Cause.tsx";
import { Placement } from "./Placement.tsx";

/** By noise level. */
const LEVELS = [
  "Collectives only",
  "With DTensor operations",
  "With plain operations",
  "With trivial operations",
];

interface Props {
  fqn: string;
  pass: Pass;
  /** The dump's. */
  noiseLevel: number;
}

/** A module's own operations in one pass, in the order that they ran. */
export function Operations({ fqn, pass, noiseLevel }: Props) {
  const log = useLog();
  const { place, moveTo } = useNavigation();
  const { process, collective } = place;
  const noise_level = Math.min(
    /^[0-3]$/.test(place.noise ?? "") ? Number(place.noise) : 3,
    noiseLevel,
  );
  const ask = (page: { from: number; limit: number }) =>
    log.query({ query: "comm_operations", process, fqn, pass, noise_level, collective, ...page });
  const pages = usePages(ask, ({ operations }) => operations);
  const selected = wholeNumber(place.row) - 1;
  const chosen = usePromise(ask({ from: Math.max(selected, 0), limit: 1 })).value?.operations[0];

  return (
    <Await result={pages.head}>
      {({ page: { total } }) => (
        <>
          <div class="toolbar operation-controls">
            <span class="muted number grow" role="status">
              {plural(total, "operation")}
            </span>
            <select
              class="field"
              aria-label="Noise level"
              value={noise_level}
              onChange={({ currentTarget }) =>
                moveTo({ ...place, noise: currentTarget.value, row: undefined })
              }
            >
              {LEVELS.map((title, level) => (
                <option key={level} value={level} disabled={level > noiseLevel}>
                  {level}: {title}
                </option>
              ))}
            </select>
          </div>
          {total === 0 ? (
            <Prose
              in="p"
              class="placeholder"
              text={
                noiseLevel < 2
                  ? `None is listed. This dump has noise level ${noiseLevel}; \`noise_level=2\` would list more.`
                  : "The module itself ran no such operation in this pass."
              }
            />
          ) : (
            <PagedList
              key={[noise_level, collective].join()}
              role="listbox"
              label="Operations"
              total={total}
              pages={pages}
              selected={selected}
              onSelect={(index) => moveTo({ ...place, row: String(index + 1) })}
              attributesOf={({ cause }) => ({ "data-collective": cause !== null })}
            >
              {(operation) => <Row operation={operation} />}
            </PagedList>
          )}
          {selected >= 0 && chosen && <Chosen key={chosen.position} operation={chosen} />}
        </>
      )}
    </Await>
  );
}

function Row({ operation }: { operation: ListedOperation }) {
  const { position, name, cause } = operation;
  const beside = cause
    ? [changeOf(cause), cause.operation && briefName(cause.operation.name)]
        .filter(Boolean)
        .join(", at ")
    : operandsOf(operation);
  return (
    <>
      <span class="position muted mono">{position + 1}</span>
      <span class="operation-name clip mono" title={name}>
        {cause ? collectiveName(cause.collective) : briefName(name)}
      </span>
      <span class="clip grow mono muted" title={beside}>
        {beside}
      </span>
      {cause && beside && <Inferred />}
    </>
  );
}

function briefName(name: string): string {
  return name.replace(/^aten\.|\.default$/g, "");
}

/** For a collective, the operands are those of the operation that led to it. */
function Chosen({ operation }: { operation: ListedOperation }) {
  const { name, cause } = operation;
  const { operands, mesh } = cause?.operation ?? operation;
  return (
    <section class="chosen-operation below-list lines" aria-label="Selected operation" tabIndex={0}>
      {cause ? <Cause cause={cause} /> : <b class="mono">{name}</b>}
      {mesh && <p class="mono muted">{mesh}</p>}
      {!cause && operands.length === 0 && (
        <Prose
          in="p"
          class="muted"
          text="It took no DTensor, and a dump describes no other operand."
        />
      )}
      <Each items={operands} first={6} in="div" class="placements">
        {({ shape, sizes, placements }, index) => (
          <Placement
            name={`${index + 1}: [${sizes.join(", ")}]`}
            placements={placements}
            shape={shape}
            mesh={mesh}
          />
        )}
      </Each>
    </section>
  );
}
