// Runs the core off the main thread. One worker holds one log, and perhaps a second to compare.
import type { Summary } from "./api.ts";
import { Core, CoreError } from "./core.ts";
import { fileInput } from "./file-input.ts";
import { type Call, type Reply, type Source, toFailure } from "./protocol.ts";
import { rehearse } from "./rehearsal.ts";
import { urlInput } from "./url-input.ts";

const PROGRESS_INTERVAL_MS = 100;

const starting = Core.create();
const realWork = new AbortController();
void starting.then(async () => {
  if (!realWork.signal.aborted) await rehearse(realWork.signal);
});

function reply(message: Reply, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

async function load(core: Core, sources: Source[]): Promise<Summary> {
  let bytes = 0;
  let total: number | null = sources.reduce((sum, s) => sum + ("file" in s ? s.file.size : 0), 0);
  let reported = performance.now();

  for (const source of sources) {
    const { name } = source;
    const input = "file" in source ? fileInput(name, source.file) : await urlInput(source.url);
    if ("url" in source) total = input.size === null ? null : bytes + input.size;

    core.beginFile(name, input.readAt);
    for await (const chunk of input.chunks) {
      bytes += chunk.length;
      if (!core.feed(chunk)) break;
      if (performance.now() - reported < PROGRESS_INTERVAL_MS) continue;
      reported = performance.now();
      reply({ progress: { name, bytes, total: total !== null && bytes <= total ? total : null } });
    }
    core.endFile();
  }
  core.finish();
  return core.query({ query: "summary" });
}

async function answer(id: number, call: Call): Promise<void> {
  try {
    const core = await starting;
    if (call.method === "load") {
      reply({ id, result: await load(core, call.sources) });
    } else if (call.method === "query") {
      reply({ id, result: core.query(call.request) });
    } else {
      const content = core.content(call.request);
      reply({ id, result: content }, [content.buffer]);
    }
  } catch (error) {
    if (error instanceof CoreError)
      reply({ id, failure: { kind: "input", message: error.message } });
    else reply({ id, failure: toFailure(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent<{ id: number; call: Call }>) => {
  realWork.abort();
  void answer(data.id, data.call);
});
