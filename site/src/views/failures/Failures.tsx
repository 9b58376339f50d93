import "./Failures.css";
import { Await } from "../../components/Await.tsx";
import { CompileChip, ProcessTag } from "../../components/Compile.tsx";
import { Empty } from "../../components/Empty.tsx";
import { ListAndDetail, type Listing } from "../../components/ListAndDetail.tsx";
import { OUTCOMES } from "../../components/outcomes.ts";
import { TwoLineRow } from "../../components/TwoLineRow.tsx";
import type { Incident } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { briefLocation, formatId } from "../../text/format.ts";
import { IncidentDetail } from "./IncidentDetail.tsx";

const FAILURES: Listing<Incident> = {
  view: "failures",
  nouns: "failures",
  label: "Failures, worst first",
  filterLabel: "Filter by function, type or message",
  missing: "The linked failure is not here.",
  idOf: ({ id }) => id,
  textsOf: ({ compile: { id, title, outcome }, summary, type, message, place }) => [
    `${formatId(id)} ${title} ${OUTCOMES[outcome].label}`,
    summary,
    type,
    message,
    place?.file,
  ],
};

export function Failures() {
  return (
    <Await result={useQuery({ query: "failures" })}>
      {({ incidents }) =>
        incidents.length > 0 ? (
          <Incidents incidents={incidents} />
        ) : (
          <Empty text="No compile in this log failed, was skipped or was left unfinished." />
        )
      }
    </Await>
  );
}

function Incidents({ incidents }: { incidents: Incident[] }) {
  const { compile } = useNavigation().place;
  const linked = compile && (incidents.find((each) => each.compile.key === compile)?.id ?? "");
  return (
    <ListAndDetail listing={FAILURES} items={incidents} linked={linked} row={incidentRow}>
      {(incident) => <IncidentDetail incident={incident} />}
    </ListAndDetail>
  );
}

function incidentRow({ compile, type, place }: Incident) {
  return (
    <TwoLineRow
      title={
        <>
          <CompileChip compile={compile} /> {compile.title}
        </>
      }
      figure={<ProcessTag compile={compile} />}
      detail={compile.outcome === "failed" && type ? type : OUTCOMES[compile.outcome].label}
      aside={place && <span class="mono">{briefLocation(place)}</span>}
    />
  );
}
