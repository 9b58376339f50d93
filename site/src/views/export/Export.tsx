import "./Export.css";
import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Filter } from "../../components/Filter.tsx";
import { Icon } from "../../components/Icon.tsx";
import { List } from "../../components/List.tsx";
import { Notes } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Split } from "../../components/Split.tsx";
import { TWO_LINE_HEIGHT, TwoLineRow } from "../../components/TwoLineRow.tsx";
import type { Answer } from "../../engine/api.ts";
import type { ExportIssue } from "../../engine/export.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { matcher } from "../../text/filter.ts";
import { briefLocation, formatCount, formatShown } from "../../text/format.ts";
import { IssueDetail } from "./IssueDetail.tsx";

interface Props {
  report: Answer<"export">;
}

export function Export() {
  return (
    <Await result={useQuery({ query: "export", brief: true })}>
      {(report) =>
        report.issues.length > 0 ? (
          <Issues report={report} />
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

function Issues({ report }: Props) {
  const { issues } = report;
  const { item, filter } = useNavigation().place;
  const rows = useMemo(() => {
    const matches = matcher(filter);
    return issues.filter(({ type, reason, place }) =>
      matches([type, reason, place?.file].join(" ")),
    );
  }, [issues, filter]);
  const chosen = item === undefined ? rows[0] : issues.find(({ id }) => id === item);

  const list = (
    <>
      <Filter
        label="Filter by type, expression or file"
        count={formatShown(rows.length, issues.length)}
      />
      <List
        label="Issues of the export, worst first"
        rows={rows}
        rowHeight={TWO_LINE_HEIGHT}
        selected={chosen ? rows.indexOf(chosen) : -1}
        placeOf={({ id }) => ({ view: "export", item: id })}
      >
        {(issue) => <Row issue={issue} />}
      </List>
    </>
  );

  return (
    <Split view="export" label="issues" list={list} chosen={item !== undefined}>
      {chosen ? (
        <Page key={chosen.id}>
          <IssueDetail issue={chosen} />
          <Outcome report={report} />
        </Page>
      ) : (
        <p class="placeholder">
          {item === undefined ? "Nothing matches the filter." : "The linked issue is not here."}
        </p>
      )}
    </Split>
  );
}

function Row({ issue: { type, severity, expression, op, count, place } }: { issue: ExportIssue }) {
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

function Outcome({ report: { programs, notes } }: Props) {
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
