// Types for the module that Emscripten generates from bridge.cpp. The build copies them beside it.

export interface CoreModule {
  HEAPU8: Uint8Array;
  /** Takes what a query streams. */
  write?: (piece: Uint8Array) => void;
  _tlview_request_buffer(size: number): number;
  _tlview_response_data(): number;
  _tlview_response_size(): number;
  _tlview_begin_file(file: number, nameSize: number): void;
  _tlview_feed(size: number): number;
  _tlview_end_file(): void;
  _tlview_finish(isBeginning: boolean): number;
  _tlview_digest(): number;
  _tlview_gist(requestSize: number, size: number): number;
  _tlview_guide(size: number): number;
  _tlview_query(size: number): number;
  _tlview_content(size: number): number;
}

export default function createModule(host: {
  readAt(file: number, offset: number, length: number): Uint8Array | null;
}): Promise<CoreModule>;
