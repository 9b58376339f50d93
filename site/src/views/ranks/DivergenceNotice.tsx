import { Batches } from "../../components/Batches.tsx";
import { CompileLink } from "../../components/Compile.tsx";
import { Notice } from "../../components/Notice.tsx";
import { Prose } from "../../components/Prose.tsx";
import type { Divergence } from "../../engine/ranks.ts";
import { plural } from "../../text/format.ts";

const SEQUENCES = ["collectives", "execution_order"];

export function DivergenceNotice({ divergence }: { divergence: Divergence }) {
  const { kind, message, cause, later, compile, next_step } = divergence;
  return (
    <Notice severity={kind === "collectives" ? "error" : "warning"} text={message}>
      {cause && (
        <p>
          It came about because <Prose text={cause} />.
        </p>
      )}
      {SEQUENCES.includes(kind) && <SideBySide {...divergence} />}
      {later > 0 && <p>The same ranks differ so in {plural(later, "later compile")}.</p>}
      <p>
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

function SideBySide({ theirs, others }: Divergence) {
  const positions = Array.from({ length: Math.max(theirs.length, others.length) }, (_, at) => at);
  const first = positions.findIndex((at) => theirs[at] !== others[at]);
  return (
    <Batches items={positions.slice(Math.max(first - 2, 0))} first={12}>
      {(shown) => (
        <table>
          <thead>
            <tr>
              <th>Position</th>
              <th>These ranks</th>
              <th>The others</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((at) => (
              <tr>
                <td class="number">
                  {at + 1} {at === first && <span class="tag">first difference</span>}
                </td>
                <td class="mono">{theirs[at] ?? "–"}</td>
                <td class="mono">{others[at] ?? "–"}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Batches>
  );
}
