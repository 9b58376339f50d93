import { Batches } from "../../components/Batches.tsx";
import type { CompileDetail } from "../../engine/api.ts";

export function Inputs({ compile: { inputs } }: { compile: CompileDetail }) {
  if (inputs.length === 0) return <p class="muted">The log describes no input tensors.</p>;
  return (
    <Batches items={inputs} first={200}>
      {(shown) => (
        <table class="inputs">
          <thead>
            <tr>
              <th>Tensor</th>
              <th>Size</th>
              <th>Stride</th>
              <th>Type</th>
              <th>Device</th>
            </tr>
          </thead>
          <tbody>
            {shown.map(({ source, size, stride, dtype, device, is_parameter, requires_grad }) => (
              <tr>
                <td>
                  <span class="mono">{source}</span>{" "}
                  {is_parameter && <span class="tag">parameter</span>}{" "}
                  {requires_grad && <span class="tag">grad</span>}
                </td>
                <td class="mono number">[{size.join(", ")}]</td>
                <td class="mono number muted">[{stride.join(", ")}]</td>
                <td class="mono number">{dtype}</td>
                <td class="mono number">{device}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Batches>
  );
}
