// The typed face of wasm/bridge.cpp. It runs in the page's worker and, for tests, in Node.
import createModule, { type CoreModule } from "../../../build/wasm/tlview.js";
import type { Answer, Queries, Request } from "./api.ts";
import type { ContentRequest } from "./diagnosis.ts";
import type { GistAnswer, GistQueries, GistRequest } from "./gist.ts";
import type { GuideAnswer, GuideQueries, GuideRequest } from "./guide.ts";
import type { Redaction, RedactRequest } from "./privacy.ts";

/** Gives back part of a file that was fed earlier: payloads stay in the file until asked for. */
export type ReadAt = (offset: number, length: number) => Uint8Array;

/** The core refused a request; the message says why, in words for the user. */
export class CoreError extends Error {}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Core {
  readonly #module: CoreModule;
  readonly #readers: ReadAt[];

  private constructor(module: CoreModule, readers: ReadAt[]) {
    this.#module = module;
    this.#readers = readers;
  }

  static async create(): Promise<Core> {
    const readers: ReadAt[] = [];
    const module = await createModule({
      readAt: (file, offset, length) => {
        try {
          return readers[file]?.(offset, length) ?? null;
        } catch {
          return null; // A browser refuses a file that has changed or moved; the core says so.
        }
      },
    });
    return new Core(module, readers);
  }

  get heapBytes(): number {
    return this.#module.HEAPU8.length;
  }

  beginFile(name: string, readAt: ReadAt): void {
    this.#readers.push(readAt);
    this.#module._tlview_begin_file(this.#readers.length - 1, this.#send(encoder.encode(name)));
  }

  /** Chunks may end anywhere. Returns false once the rest of the file is of no use. */
  feed(chunk: Uint8Array): boolean {
    return this.#module._tlview_feed(this.#send(chunk)) !== 0;
  }

  endFile(): void {
    this.#module._tlview_end_file();
  }

  /**
   * Call after the last file. Throws if nothing was readable. Files fed after the first success
   * make a second log, which replaces any earlier second one and is what `against` refers to.
   * With `isBeginning`, the way that the log breaks off is not held against it.
   */
  finish({ isBeginning } = { isBeginning: false }): void {
    this.#receive(this.#module._tlview_finish(isBeginning));
  }

  /** In place of `finish`: gives the digest of the files that were fed, and forgets them. */
  digest(): Uint8Array<ArrayBuffer> {
    return this.#receive(this.#module._tlview_digest()).slice();
  }

  query<Q extends keyof Queries>(request: Request<Q>): Answer<Q> {
    return JSON.parse(this.queryText(request)) as Answer<Q>;
  }

  queryText(request: object): string {
    const size = this.#send(encoder.encode(JSON.stringify(request)));
    return decoder.decode(this.#receive(this.#module._tlview_query(size)));
  }

  /** An artifact's payload, byte for byte. */
  payload(name: string): Uint8Array<ArrayBuffer> {
    return this.content({ name });
  }

  content(request: ContentRequest | { name: string }): Uint8Array<ArrayBuffer> {
    const size = this.#send(encoder.encode(JSON.stringify(request)));
    return this.#receive(this.#module._tlview_content(size)).slice();
  }

  /** A piece of one of the summary's files, unpacked. Past its end the piece is empty. */
  fileText(file: number, from: number): Uint8Array<ArrayBuffer> {
    const size = this.#send(encoder.encode(JSON.stringify({ query: "file_text", file, from })));
    return this.#receive(this.#module._tlview_content(size)).slice();
  }

  /** Gives `write` the redacted log piece by piece. A piece is valid only during the call. */
  redact(request: RedactRequest, write: (piece: Uint8Array) => void): Redaction {
    this.#module.write = write;
    return JSON.parse(this.queryText({ ...request, query: "redact" })) as Redaction;
  }

  /** Needs no open log. gist.ts says which `bytes` each query is about. */
  gist<Q extends keyof GistQueries>(
    request: GistRequest<Q>,
    bytes: Uint8Array = new Uint8Array(),
  ): GistAnswer<Q> {
    const head = encoder.encode(JSON.stringify(request));
    const message = new Uint8Array(head.length + bytes.length);
    message.set(head);
    message.set(bytes, head.length);
    const succeeded = this.#module._tlview_gist(head.length, this.#send(message));
    return JSON.parse(decoder.decode(this.#receive(succeeded))) as GistAnswer<Q>;
  }

  /** Needs no open log. */
  guide<Q extends keyof GuideQueries>(request: GuideRequest<Q>): GuideAnswer<Q> {
    const size = this.#send(encoder.encode(JSON.stringify(request)));
    const answer = this.#receive(this.#module._tlview_guide(size));
    return JSON.parse(decoder.decode(answer)) as GuideAnswer<Q>;
  }

  #send(bytes: Uint8Array): number {
    const address = this.#module._tlview_request_buffer(bytes.length) >>> 0;
    this.#module.HEAPU8.set(bytes, address);
    return bytes.length;
  }

  #receive(succeeded: number): Uint8Array {
    const address = this.#module._tlview_response_data() >>> 0;
    const size = this.#module._tlview_response_size() >>> 0;
    const response = this.#module.HEAPU8.subarray(address, address + size);
    if (!succeeded) throw new CoreError(decoder.decode(response));
    return response;
  }
}
