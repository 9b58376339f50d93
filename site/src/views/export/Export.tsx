import "./Export.css";
import { Await } from "../../components/Await.tsx";
import { Icon } from "../../components/Icon.tsx";
import { ListAndDetail, type Listing } from "../../components/ListAndDetail.tsx";
import { Notes } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { TwoLineRow } from "../../components/TwoLineRow.tsx";
import type { Answer, ExportIssue } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { briefLocation, formatCount } from "../../text/format.ts";
import { IssueDetail } from "./IssueDetail.tsx";

const ISSUES: Listing<ExportIssue> = {
  view: "export",
  nouns: "issues",
  label: "Issues of the export, worst first",
  filterLabel: "Filter by type, expression or file",
  missing: "The linked issue is not here.",
  idOf: ({ id }) => id,
  textsOf: ({ type, reason, place }) => [type, reason, place?.file],
};

export function Export() {
  return (
    <Await result={useQuery({ query: "export", brief: true })}>
      {(report) =>
        report.issues.length > 0 ? (
          <ListAndDetail listing={ISSUES} items={report.issues} row={issueRow}>
            {(issue) => (
              <Page>
                <IssueDetail issue={issue} />
                <Outcome report={report} />
              </Page>
            )}
          </ListAndDetail>
        ) : (
          <Page>
            <h1>{report.verdict}</h1>
            <Outcome report={report} />
          </Page>
        )
      }
    </Await>
  );
}

function issueRow({ type, severity, expression, op, count, place }: ExportIssue) {
  return (
    <TwoLineRow
      title={
        <span class="export-subject" data-tone={severity}>
          <Icon name={severity} label={severity} /> <span class="mono">{expression ?? op}</span>
        </span>
      }
      figure={count > 1 && `×${formatCount(count)}`}
      detail={type}
      aside={place && <span class="mono">{briefLocation(place)}</span>}
    />
  );
}

function Outcome({ report: { programs, notes } }: { report: Answer<"export"> }) {
  const { hrefTo } = useNavigation();
  return (
    <>
      {programs.length > 0 && (
        <Section title="What was exported">
          {programs.map((artifact) => (
            <p>
              <a class="mono" href={hrefTo({ view: "artifacts", artifact })}>
                {artifact}
              </a>
            </p>
          ))}
        </Section>
      )}
      <Notes notes={notes} />
    </>
  );
}
