import { BlobBuilder } from "./blob-builder.ts";
import { type Input, readSlice } from "./input.ts";
import { EngineError } from "./protocol.ts";

export async function urlInput(url: string): Promise<Input> {
  const response = await get(url);
  // With a Content-Encoding, the length counts bytes that we never see.
  const length = Number(response.headers.get("Content-Length"));
  const size = length > 0 && !response.headers.has("Content-Encoding") ? length : null;
  return keptInput(size, bodyOf(url, response));
}

/** One file that is hosted in parts. */
export function joinedInput(urls: string[], size: number): Input {
  async function* bodies() {
    for (const url of urls) yield* bodyOf(url, await get(url));
  }
  return keptInput(size, bodies());
}

type Chunks = AsyncIterable<Uint8Array<ArrayBuffer>>;

/** Keeps what arrives, so that it can be read again without the host. */
function keptInput(size: number | null, arriving: Chunks): Input {
  const kept = new BlobBuilder();
  async function* chunks(): Chunks {
    for await (const chunk of arriving) {
      kept.append(chunk);
      yield chunk;
    }
    kept.toBlob();
  }
  return {
    size,
    chunks: chunks(),
    readAt: (offset, count) => readSlice(kept.toBlob(), offset, count),
  };
}

async function* bodyOf(url: string, response: Response): Chunks {
  const reader = response.body?.getReader();
  if (!reader) return;
  for (let isFirst = true; ; isFirst = false) {
    const { done, value } = await reader.read().catch(() => {
      throw refusal(url, "The connection was lost before the whole log had arrived.");
    });
    if (done) return;
    if (isFirst && isWebPage(value)) {
      await reader.cancel();
      throw refusal(url, "The host sent a web page, not a log. It may want you to sign in.");
    }
    yield value;
  }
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
  if (!navigator.onLine) return "You are offline, and this log has not been opened here before.";
  if (host === location.host) return `\`${host}\` could not be reached. You may be offline.`;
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
