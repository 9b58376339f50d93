import type { ComponentChildren } from "preact";
import { Each } from "../../components/Batches.tsx";
import { CompileLink } from "../../components/Compile.tsx";
import { Cost, mostSeconds } from "../../components/Cost.tsx";
import { Link } from "../../components/Links.tsx";
import { LongValue } from "../../components/LongValue.tsx";
import { Prose } from "../../components/Prose.tsx";
import { Table } from "../../components/Table.tsx";
import { useReveal } from "../../components/use-reveal.ts";
import type { CacheMiss } from "../../engine/api.ts";
import { useNavigation } from "../../session/context.ts";
import { formatId } from "../../text/format.ts";

const FIRST_BATCH = 20;

interface Props {
  misses: CacheMiss[];
  /** Whether they were compared with a second log. */
  against: boolean;
  titleOf: (cache: string) => string;
}

/** Those with differences to show, one by one; then the rest, together under each explanation. */
export function Misses({ misses: all, against, titleOf }: Props) {
  const { compile } = useNavigation().place;
  const misses = all.filter(({ differences }) => differences.length > 0);
  const plain = all.filter(({ differences }) => differences.length === 0);
  const linked = compile ? misses.findIndex((miss) => miss.compile?.key === compile) : -1;
  const most = mostSeconds(all);
  return (
    <>
      <Each items={misses} first={Math.max(FIRST_BATCH, linked + 1)} in="ol" class="entries">
        {(miss, at) => (
          <Miss key={miss.artifact} miss={miss} against={against} linked={at === linked}>
            <Lookup miss={miss} cache={titleOf(miss.cache)} most={most} />
          </Miss>
        )}
      </Each>
      <ol class="entries">
        {[...new Set(plain.map(({ message }) => message))].map((message) => (
          <li key={message}>
            <Prose in="p" text={message} />
            <Each items={plain.filter((miss) => miss.message === message)} first={8}>
              {(miss) => <Lookup miss={miss} cache={titleOf(miss.cache)} most={most} />}
            </Each>
          </li>
        ))}
      </ol>
    </>
  );
}

function Lookup({ miss, cache, most }: { miss: CacheMiss; cache: string; most: number }) {
  const { compile, backward, seconds, artifact } = miss;
  return (
    <div class="inline">
      {compile && <CompileLink compile={{ ...compile, seconds: null }} />}
      <span class="tag">{cache}</span>
      {backward && <span class="tag">backward</span>}
      <Link to={{ view: "artifacts", artifact }}>as logged</Link>
      <span class="grow" />
      <Cost seconds={seconds} most={most} />
    </div>
  );
}

interface MissProps {
  miss: CacheMiss;
  against: boolean;
  linked: boolean;
  /** Its heading. */
  children: ComponentChildren;
}

function Miss({ miss, against, linked, children }: MissProps) {
  return (
    <li ref={useReveal<HTMLLIElement>(linked)} aria-current={linked}>
      {children}
      <Prose in="p" text={miss.message} />
      <Differences miss={miss} against={against} />
    </li>
  );
}

function Differences({ miss, against }: Pick<MissProps, "miss" | "against">) {
  const { differences, compared_with: other } = miss;
  const was = !other ? (
    "Was"
  ) : against ? (
    `Was, in the other log's ${formatId(other.id)}`
  ) : (
    <>
      Was, in <Link to={{ view: "compiles", compile: other.key }}>{formatId(other.id)}</Link>
    </>
  );
  return (
    <Table
      class="differences"
      columns={["Part of the key", was, "Now"]}
      rows={differences}
      first={4}
    >
      {({ name, component, was, now }) => (
        <>
          <td class="mono" title={component}>
            {name}
          </td>
          {[was, now].map((value) => (
            <td>
              {value === null ? <span class="muted">absent</span> : <LongValue text={value} />}
            </td>
          ))}
        </>
      )}
    </Table>
  );
}
