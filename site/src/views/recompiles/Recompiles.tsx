import "./Recompiles.css";
import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Badge } from "../../components/Badge.tsx";
import { Cost, mostSeconds } from "../../components/Cost.tsx";
import { Filter } from "../../components/Filter.tsx";
import { List, TwoLineRow } from "../../components/List.tsx";
import { Empty } from "../../components/Notice.tsx";
import { Split } from "../../components/Split.tsx";
import type { Answer, CauseGroup, FunctionHistory, Recompile } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { matcher } from "../../text/filter.ts";
import { briefLocation, formatShown, plural } from "../../text/format.ts";
import { withoutBackticks } from "../../text/prose.ts";
import { AllCauses } from "./AllCauses.tsx";
import { CauseDetail } from "./CauseDetail.tsx";
import { FunctionDetail } from "./FunctionDetail.tsx";
import { leadingCause } from "./leading-cause.ts";

type Subject = CauseGroup | FunctionHistory;
/** A string is a heading. */
type Row = Subject | string;

export function Recompiles() {
  const { item, compile } = useNavigation().place;
  return (
    <Await result={useQuery({ query: "recompiles", only: [] })}>
      {(answer) => {
        if (answer.count === 0)
          return <Empty text="This log records no recompiles." notes={answer.notes} />;
        return (item ?? compile) ? <Subjects answer={answer} /> : <AllCauses answer={answer} />;
      }}
    </Await>
  );
}

function Subjects({ answer }: { answer: Answer<"recompiles"> }) {
  const { causes, functions } = answer;
  const firsts = useQuery({
    query: "recompiles",
    only: causes.flatMap(({ recompiles }) => recompiles.slice(0, 1)),
  });
  const firstOf = (group: CauseGroup) =>
    firsts.stale ? undefined : firsts.value?.recompiles[causes.indexOf(group)];
  const { item, compile, filter } = useNavigation().place;
  const rows = useMemo(() => {
    const matches = matcher(filter);
    const section = (heading: string, subjects: Subject[]): Row[] => {
      const kept = subjects.filter((subject) => matches(searchText(subject)));
      return kept.length > 0 ? [heading, ...kept] : [];
    };
    return [...section("Causes", causes), ...section("Functions", functions)];
  }, [causes, functions, filter]);

  const subjects = [...causes, ...functions];
  const chosen =
    item === undefined
      ? functions.find(({ history }) => history.some((entry) => entry.compile.key === compile))
      : subjects.find(({ id }) => id === item);
  const most = mostSeconds(subjects);

  const list = (
    <>
      <Filter
        label="Filter by cause, function or file"
        count={formatShown(rows.filter((row) => typeof row !== "string").length, subjects.length)}
      />
      <List
        label="Causes, then functions, costliest first"
        rows={rows}
        selected={chosen ? rows.indexOf(chosen) : -1}
        placeOf={(row) => (typeof row === "string" ? null : { view: "recompiles", item: row.id })}
      >
        {(row) =>
          typeof row === "string" ? (
            <span class="row-heading">{row}</span>
          ) : "history" in row ? (
            <FunctionRow subject={row} most={most} />
          ) : (
            <CauseRow group={row} first={firstOf(row)} most={most} />
          )
        }
      </List>
    </>
  );

  return (
    <Split view="recompiles" label="recompiles" list={list} chosen>
      {!chosen ? (
        <p class="placeholder">
          {item === undefined
            ? "The linked compile's function never recompiled."
            : "The linked cause or function is not here."}
        </p>
      ) : "history" in chosen ? (
        <FunctionDetail key={chosen.id} subject={chosen} causes={causes} />
      ) : (
        <CauseDetail key={chosen.id} group={chosen} functions={functions} />
      )}
    </Split>
  );
}

interface CauseRowProps {
  group: CauseGroup;
  first: Recompile | undefined;
  most: number;
}

/** The group's own message names the change last, where a row would cut it off. */
function CauseRow({ group: { message, place, seconds, recompiles }, first, most }: CauseRowProps) {
  return (
    <TwoLineRow
      title={withoutBackticks(leadingCause(first)?.message ?? message)}
      figure={<Cost seconds={seconds} most={most} />}
      detail={
        <span class="mono">
          {place && briefLocation(place)} {first?.compile.title}
        </span>
      }
      aside={plural(recompiles.length, "recompile")}
    />
  );
}

function FunctionRow({ subject, most }: { subject: FunctionHistory; most: number }) {
  const { title, place, process, hit_limit, seconds, history } = subject;
  return (
    <TwoLineRow
      title={title}
      figure={<Cost seconds={seconds} most={most} />}
      detail={
        <>
          <span class="mono">{place && briefLocation(place)}</span> {process}{" "}
          {hit_limit && <Badge tone="error">hit limit</Badge>}
        </>
      }
      aside={plural(history.length, "compile")}
    />
  );
}

function searchText(subject: Subject): string {
  const { place } = subject;
  const name = "history" in subject ? subject.title : `${subject.kind} ${subject.message}`;
  return [name, place?.file, place?.function, place?.code].join(" ");
}
