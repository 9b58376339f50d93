import { type Input, readSlice } from "./input.ts";
import { EngineError } from "./protocol.ts";

/** Chunks move into a Blob, which the browser may keep on disk, once they add up to this. */
const SPILL_BYTES = 16 << 20;

export async function urlInput(url: string): Promise<Input> {
  const response = await get(url);
  let kept = new Blob();
  let recent: Uint8Array<ArrayBuffer>[] = [];
  let received = 0;

  function spill(): Blob {
    if (recent.length > 0) kept = new Blob([kept, ...recent]);
    recent = [];
    return kept;
  }

  async function* chunks(): AsyncIterable<Uint8Array> {
    const reader = response.body?.getReader();
    if (!reader) return;
    for (;;) {
      const { done, value } = await reader.read().catch(() => {
        throw refusal(url, "The connection was lost before the whole log had arrived.");
      });
      if (done) break;
      if (received === 0 && isWebPage(value)) {
        await reader.cancel();
        throw refusal(url, "The host sent a web page, not a log. It may want you to sign in.");
      }
      recent.push(value);
      received += value.length;
      if (received - kept.size >= SPILL_BYTES) spill();
      yield value;
    }
    spill();
  }

  // With a Content-Encoding, the length counts bytes that we never see.
  const length = Number(response.headers.get("Content-Length"));
  return {
    size: length > 0 && !response.headers.has("Content-Encoding") ? length : null,
    chunks: chunks(),
    readAt: (offset, count) => readSlice(spill(), offset, count),
  };
}

async function get(url: string): Promise<Response> {
  const response = await fetch(url, { credentials: "omit", referrerPolicy: "no-referrer" }).catch(
    () => {
      throw refusal(url, whyBlocked(new URL(url)));
    },
  );
  if (!response.ok) throw refusal(url, whyRefused(response.status));
  return response;
}

/** A browser never tells a page why a request failed, so this names the causes that fit. */
function whyBlocked({ protocol, host }: URL): string {
  if (protocol === "http:" && location.protocol === "https:") {
    return "Browsers do not let an https page read from an http address (mixed content).";
  }
  return (
    `\`${host}\` could not be reached, or does not let other sites read its files (CORS). ` +
    "Attachments on GitHub issues are served that way."
  );
}

function whyRefused(status: number): string {
  const answer = `The host answered with status ${status}`;
  if (status === 401 || status === 403) {
    return `${answer}: the file needs a sign-in or the link has expired. tlview sends no cookies.`;
  }
  if (status === 404) return `${answer}: there is no such file, or it is private.`;
  return `${answer}.`;
}

/** Goes by content, since hosts label logs with all sorts of types. */
function isWebPage(start: Uint8Array): boolean {
  return /^\s*<(!doctype html|html|head)/i.test(new TextDecoder().decode(start.subarray(0, 256)));
}

function refusal(url: string, message: string): EngineError {
  return new EngineError({ kind: "download", message, url });
}
