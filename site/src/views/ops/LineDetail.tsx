import { useState } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Badge } from "../../components/Badge.tsx";
import { Button } from "../../components/Button.tsx";
import { Stack } from "../../components/Frames.tsx";
import { Link } from "../../components/Links.tsx";
import { LongValue } from "../../components/LongValue.tsx";
import { Facts, Page, Section } from "../../components/Page.tsx";
import { Table } from "../../components/Table.tsx";
import type { CallingLine, Commonest, MergedStack } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { formatCount, plural } from "../../text/format.ts";

const FIRST_STACKS = 3;
const LATER_STACKS = 20;
/** As a `caller`, the calls that are written in Python. */
const PYTHON = "python";

interface Props {
  op: string;
  line: CallingLine;
}

export function LineDetail({ op, line }: Props) {
  const { caller } = useNavigation().place;
  return (
    <Page>
      {line.callers.length + Math.sign(line.python) > 1 && <Callers op={op} line={line} />}
      <Stacks key={caller} op={op} line={line} from={0} />
    </Page>
  );
}

function Callers({ op, line: { callers, python, count } }: Props) {
  const { place } = useNavigation();
  const rows = [
    { caller: undefined, title: "Any", count },
    ...(python > 0 ? [{ caller: PYTHON, title: "Python", count: python }] : []),
    ...callers.map((each) => ({ caller: each.function, title: each.function, count: each.count })),
  ];
  return (
    <Table
      class="callers"
      columns={["Show the stacks of calls made by", "Calls"]}
      figures={1}
      rows={rows}
      first={Math.max(8, rows.findIndex(({ caller }) => caller === place.caller) + 1)}
    >
      {({ caller, title, count }) => (
        <>
          <td class={caller === title ? "mono" : undefined}>
            <Link to={{ ...place, item: op, caller }} aria-current={caller === place.caller}>
              {title}
            </Link>
          </td>
          <td class="figure">{formatCount(count)}</td>
        </>
      )}
    </Table>
  );
}

/** A few stacks, and on request the next few. */
function Stacks({ op, line, from }: Props & { from: number }) {
  const { caller } = useNavigation().place;
  const [goesOn, setGoesOn] = useState(false);
  const limit = from === 0 ? FIRST_STACKS : LATER_STACKS;
  const next = from + limit;
  const result = useQuery({ query: "op_stacks", op, line: line.id, caller, from, limit });
  return (
    <Await result={result}>
      {({ page: { total }, stacks }) => (
        <>
          {total === 0 && <p class="muted">The linked function makes none of these calls.</p>}
          {stacks.map((stack, index) => (
            <StackSection
              stack={stack}
              title={total > 1 ? `Stack ${from + index + 1} of ${formatCount(total)}` : "Stack"}
            />
          ))}
          {goesOn && <Stacks op={op} line={line} from={next} />}
          {!goesOn && next < total && (
            <Button class="more" onClick={() => setGoesOn(true)}>
              Show more stacks ({formatCount(total - next)} left)
            </Button>
          )}
        </>
      )}
    </Await>
  );
}

function StackSection({ stack, title }: { stack: MergedStack; title: string }) {
  const { count, language, caller, is_backward, error, shapes, devices, threads } = stack;
  const heading = (
    <>
      {title}: {plural(count, "call")}
      {language === "python" && ", written in Python"}
      {language === "cpp" && ", made inside C++"}
      {caller && (
        <>
          {" "}
          by <code>{caller}</code>
        </>
      )}{" "}
      {is_backward && <Badge tone="neutral">backward</Badge>}
    </>
  );
  const facts = Object.entries({ Shapes: shapes, Device: devices, Thread: threads });
  return (
    <Section title={heading}>
      {error && <LongValue text={error} />}
      <Facts
        facts={facts
          .filter(([, { distinct }]) => distinct > 0)
          .map(([name, values]) => [name, <Values {...values} />])}
      />
      <Stack frames={stack.stack} />
    </Section>
  );
}

function Values({ distinct, values }: Commonest) {
  return (
    <span class="links">
      {values.map(({ value, count }) => (
        <span key={value}>
          <span class="mono">{value}</span>
          {distinct > 1 && <span class="muted number"> × {formatCount(count)}</span>}
        </span>
      ))}
      {distinct > values.length && (
        <span class="muted">and {formatCount(distinct - values.length)} more</span>
      )}
    </span>
  );
}
