import { Batches } from "../../components/Batches.tsx";
import { CompileLink } from "../../components/Compile.tsx";
import { Notice } from "../../components/Notice.tsx";
import { Prose } from "../../components/Prose.tsx";
import type { Divergence } from "../../engine/api.ts";
import { plural } from "../../text/format.ts";

export function DivergenceNotice({ divergence }: { divergence: Divergence }) {
  const { severity, message, cause, later, compile, warning, next_step } = divergence;
  return (
    <Notice severity={severity} text={message}>
      {cause && (
        <p>
          It came about because <Prose text={cause} />.
        </p>
      )}
      <SideBySide {...divergence} />
      {later > 0 && <p>The same ranks differ so in {plural(later, "later compile")}.</p>}
      <p>
        {warning && <strong>{warning} </strong>}
        <Prose text={next_step} />
      </p>
      {compile && (
        <p class="inline">
          <CompileLink compile={compile} />
        </p>
      )}
    </Notice>
  );
}

function SideBySide({ title, reference, theirs, others, skipped, position }: Divergence) {
  const rows = Array.from({ length: Math.max(theirs.length, others.length) }, (_, at) => at);
  if (rows.length < 2) return null;
  return (
    <Batches items={rows} first={10}>
      {(shown) => (
        <div class="rank-table" role="group" aria-label="Side by side" tabIndex={0}>
          <table>
            <thead>
              <tr>
                <th>Position</th>
                <th>{title}</th>
                <th>{reference}</th>
              </tr>
            </thead>
            <tbody>
              {shown.map((at) => (
                <tr data-differs={theirs[at] !== others[at]}>
                  <td class="number">
                    {skipped + at + 1}{" "}
                    {skipped + at === position && <span class="tag">first difference</span>}
                  </td>
                  <td class="mono">{theirs[at] ?? "–"}</td>
                  <td class="mono">{others[at] ?? "–"}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Batches>
  );
}
