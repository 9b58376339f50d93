// A redacted log that is ready to send, and what a second reading of it found.
import type { Summary } from "../../engine/api.ts";
import { Engine } from "../../engine/client.ts";
import type { Privacy, Redaction, RedactRequest } from "../../engine/privacy.ts";
import { resolved } from "../../session/use-promise.ts";
import { Store } from "../../store.ts";

export interface Bundle {
  request: RedactRequest;
  file: Blob;
  /** For files, which must not take the original's name: that can be private too. */
  stem: string;
  redaction: Redaction;
  /** These three are of the redacted log. */
  summary: Summary;
  rescan: Privacy;
  markdown: string;
  /** The address of its gist; null until there is an upload. */
  upload: Store<Promise<string | null>>;
}

export async function makeBundle(engine: Engine, request: RedactRequest): Promise<Bundle> {
  const { file, redaction } = await engine.redact({ ...request, gzip: true });
  // An engine that has never seen the original can tell only what a receiver could.
  const receiver = Engine.take();
  try {
    const summary = await receiver.load([{ name: "the redacted log", file }]);
    const rescan = await receiver.query({ query: "privacy", words: request.words });
    const markdown = new TextDecoder().decode(await receiver.content({ query: "markdown" }));
    const stem = `tlview-${summary.fingerprint}`;
    const upload = new Store(resolved<string | null>(null));
    return { request, file, stem, redaction, summary, rescan, markdown, upload };
  } finally {
    receiver.close();
  }
}
