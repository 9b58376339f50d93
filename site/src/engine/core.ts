// The typed face of wasm/bridge.cpp. It runs in the page's worker and, for tests, in Node.
import createModule, { type CoreModule } from "../../../build/wasm/tlview.js";
import { BYTE_QUERIES } from "./api.generated.ts";
import type { Answer, ApiError, Query, Request } from "./api.ts";
import { parsed, type RawAnswer } from "./protocol.ts";

/** Gives back part of a file that was fed earlier: payloads stay in the file until asked for. */
export type ReadAt = (offset: number, length: number) => Uint8Array;

/** The core refused a request; the message says why, in words for the user. */
export class CoreError extends Error {
  readonly code: ApiError["code"];

  constructor({ code, message }: ApiError) {
    super(message);
    this.code = code;
  }
}

/** Where a redacted log goes. */
export interface Output {
  /** A piece is valid only during the call. */
  write: (piece: Uint8Array) => void;
  /** Gives the way to read back what was written. */
  end: () => ReadAt;
}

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

  /** `bytes` are for the few queries that are about some, and not about the log. */
  query<Q extends Query>(request: Request<Q>, bytes?: Uint8Array): Answer<Q> {
    return parsed<Q>(this.rawQuery(request, bytes));
  }

  rawQuery(request: Request<Query>, bytes: Uint8Array = new Uint8Array()): RawAnswer {
    const head = encoder.encode(JSON.stringify(request));
    const answer = this.#receive(this.#module._tlview_query(head.length, this.#send(head, bytes)));
    return BYTE_QUERIES.some((query) => query === request.query)
      ? answer.slice()
      : decoder.decode(answer);
  }

  redact(request: Request<"redact">, { write, end }: Output): Answer<"redact"> {
    this.#module.write = write;
    this.#module.endFile = () => this.#readers.push(end()) - 1;
    const count = this.#readers.length;
    try {
      return this.query(request);
    } finally {
      // The copy is let go, but its number is never used again.
      this.#readers.fill(() => new Uint8Array(), count);
    }
  }

  #send(bytes: Uint8Array, more: Uint8Array = new Uint8Array()): number {
    const size = bytes.length + more.length;
    const address = this.#module._tlview_request_buffer(size) >>> 0;
    this.#module.HEAPU8.set(bytes, address);
    this.#module.HEAPU8.set(more, address + bytes.length);
    return size;
  }

  #receive(succeeded: number): Uint8Array {
    const address = this.#module._tlview_response_data() >>> 0;
    const size = this.#module._tlview_response_size() >>> 0;
    const response = this.#module.HEAPU8.subarray(address, address + size);
    if (!succeeded) throw new CoreError(JSON.parse(decoder.decode(response)) as ApiError);
    return response;
  }
}
