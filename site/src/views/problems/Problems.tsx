import { LineLink } from "../../components/Links.tsx";
import { Page } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { Table } from "../../components/Table.tsx";
import { formatCount, plural } from "../../text/format.ts";
import type { ViewProps } from "../view.ts";

export function Problems({ summary: { problems, problem_count, files } }: ViewProps) {
  if (problem_count === 0) {
    return <h1 class="placeholder">Every line of this log was read.</h1>;
  }
  const severalFiles = files.length > 1;
  return (
    <Page>
      <header class="lines">
        <h1>{plural(problem_count, "problem")} in the log itself</h1>
        <p class="muted">
          A damaged line costs that line alone; everything else was read.
          {problems.length < problem_count &&
            ` The first ${formatCount(problems.length)} are listed.`}
        </p>
      </header>
      <Table
        columns={[severalFiles && "File", "Line", "What is wrong", "Kind"]}
        rows={problems}
        first={200}
      >
        {({ file, line, kind, message }) => (
          <>
            {severalFiles && <td class="mono">{file}</td>}
            <td class="mono number">
              {line === null ? (
                "whole file"
              ) : (
                <LineLink file={file} line={line}>
                  {line}
                </LineLink>
              )}
            </td>
            <Prose in="td" text={message} />
            <td>
              <span class="tag">{kind}</span>
            </td>
          </>
        )}
      </Table>
    </Page>
  );
}
