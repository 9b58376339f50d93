// Browsers optimise WebAssembly only once it has run for a while, which would otherwise be during
// the first large log. Cores share their compiled code, so a spare one reads made-up records
// while the user looks for a file.
import { Core } from "./core.ts";

const ROUNDS = 40;
const COMPILES_A_ROUND = 8;

function record(fields: object, payload?: string): string {
  const id = { frame_id: 0, frame_compile_id: 0, attempt: 0 };
  const json = JSON.stringify({ ...fields, ...id, has_payload: payload && "0".repeat(32) });
  const lines = payload ? `\t${payload.replaceAll("\n", "\n\t")}\n` : "";
  const spacedAsPython = json.replace(/":|,(?=")/g, "$& ");
  return `V0101 00:00:00.000000 1 torch/a.py:1] ${spacedAsPython}\n${lines}`;
}

function artifact(name: string, payload: string): string {
  return record({ artifact: { name, encoding: "string" } }, payload);
}

function event(ph: string): string {
  const fields = { name: "pass", ts: 1.5e15, args: { compile_id: "0/0" }, ph, pid: 0 };
  return record({ chromium_event: {} }, JSON.stringify(fields, null, 2));
}

export function madeUpCompile(): string {
  const stack = Array(8).fill({ line: 1, name: "f", filename: 0, loc: "f(x)" });
  const tensor = record({ describe_tensor: { id: 0, size: [4, 4], describer_id: 0 } });
  const metrics: Record<string, unknown> = { dynamo_config: '"a": 1, '.repeat(2000) };
  for (let field = 0; field < 100; field++) metrics[`field_${field}`] = field % 2 ? field : null;
  return [
    record({ str: ["a.py", 0] }),
    artifact("recompile_reasons", "0/0: tensor 'x' size mismatch at index 0. expected 4, actual 6"),
    record({ dynamo_start: { stack } }),
    artifact("dynamo_graph_break_reason", "Graph break in user code at a.py:1\nReason: print"),
    (event("B") + tensor.repeat(3) + event("E")).repeat(40),
    record({ dynamo_output_graph: {} }, "    y = torch.ops.aten.add.Tensor(x, 1)\n".repeat(1000)),
    record({ compilation_metrics: metrics }),
  ].join("");
}

/** What two ranks print under TORCH_LOGS. */
export function madeUpConsole(): string {
  const graph = ["TRACED GRAPH", " ===== fn =====", "    y = torch.sin(x)", "    return (y,)"];
  const linesOf = (frame: number, rank: number) =>
    graph.map(
      (text) =>
        `[rank${rank}]:V0101 00:00:00.000000 ${rank + 1} torch/_dynamo/output_graph.py:1] ` +
        `[${frame}/0] [__graph_code] ${text}\n`,
    );
  return Array.from({ length: 2000 }, (_, at) => linesOf(at >> 1, at & 1).join("")).join("");
}

function overviewOf(core: Core, log: Uint8Array): void {
  core.beginFile("rehearsal", (at, length) => log.subarray(at, at + length));
  core.feed(log);
  core.endFile();
  core.finish();
  core.query({ query: "summary" });
}

/** Gives way between rounds, and ends as soon as there is real work. */
export async function rehearse(realWork: AbortSignal): Promise<void> {
  const core = await Core.create();
  const round = new TextEncoder().encode(madeUpCompile().repeat(COMPILES_A_ROUND));
  // A function is not compiled at all until its first call, so go as far as the overview once.
  overviewOf(core, round);
  core.beginFile("rehearsal", (at, length) => round.subarray(at, at + length));
  for (let done = 0; done < ROUNDS && !realWork.aborted; done++) {
    core.feed(round);
    await new Promise((resume) => setTimeout(resume));
  }
  const other = await Core.create();
  if (!realWork.aborted) overviewOf(other, new TextEncoder().encode(madeUpConsole()));
}
