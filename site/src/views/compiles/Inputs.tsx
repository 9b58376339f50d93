import { Table } from "../../components/Table.tsx";
import type { CompileDetail } from "../../engine/api.ts";

export function Inputs({ compile: { inputs } }: { compile: CompileDetail }) {
  if (inputs.length === 0) return <p class="muted">The log describes no input tensors.</p>;
  return (
    <Table
      class="inputs"
      columns={["Tensor", "Size", "Stride", "Type", "Device"]}
      rows={inputs}
      first={200}
    >
      {({ source, size, stride, dtype, device, is_parameter, requires_grad }) => (
        <>
          <td>
            <span class="mono">{source}</span> {is_parameter && <span class="tag">parameter</span>}{" "}
            {requires_grad && <span class="tag">grad</span>}
          </td>
          <td class="mono number">[{size.join(", ")}]</td>
          <td class="mono number muted">[{stride.join(", ")}]</td>
          <td class="mono number">{dtype}</td>
          <td class="mono number">{device}</td>
        </>
      )}
    </Table>
  );
}
