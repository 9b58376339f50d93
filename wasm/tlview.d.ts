// Types for the module that Emscripten generates from bridge.cpp. The build copies them beside it.

export interface CoreModule {
  HEAPU8: Uint8Array;
  /** Takes the log that `redact` writes. A piece is valid only during the call. */
  write?: (piece: Uint8Array) => void;
  /** Gives a number, not used before, by which `readAt` reads that log back. */
  endFile?: () => number;
  _tlview_request_buffer(size: number): number;
  _tlview_response_data(): number;
  _tlview_response_size(): number;
  _tlview_begin_file(file: number, nameSize: number): void;
  _tlview_feed(size: number): number;
  _tlview_end_file(): void;
  _tlview_finish(isBeginning: boolean): number;
  _tlview_digest(): number;
  _tlview_query(requestSize: number, size: number): number;
}

export default function createModule(host: {
  readAt(file: number, offset: number, length: number): Uint8Array | null;
}): Promise<CoreModule>;
