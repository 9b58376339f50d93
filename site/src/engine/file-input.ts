import { type Input, readSlice } from "./input.ts";
import { EngineError } from "./protocol.ts";

const CHUNK_BYTES = 512 << 10;
const SLICE_BYTES = 8 << 20;

// Chromium can collect a reader that only a pending read refers to, and the read never ends.
const activeReaders = new Set<ReadableStreamBYOBReader>();

export function fileInput(name: string, file: Blob): Input {
  return {
    size: file.size,
    chunks: chunksOf(name, file),
    readAt: (offset, length) => readSlice(file, offset, length),
  };
}

async function* chunksOf(name: string, file: Blob): AsyncIterable<Uint8Array> {
  try {
    const reader = byteReader(file);
    yield* reader ? streamed(reader) : sliced(file);
  } catch {
    throw new EngineError({
      kind: "input",
      message:
        `The browser could not read \`${name}\`. It refuses a file that has moved or changed ` +
        "since it was chosen, so if the run is still writing its log, open a copy.",
    });
  }
}

/** Null in browsers whose file streams cannot fill the caller's buffer. */
function byteReader(file: Blob): ReadableStreamBYOBReader | null {
  try {
    return file.stream().getReader({ mode: "byob" });
  } catch {
    return null;
  }
}

/** The fastest way in Chromium: it reads ahead while we parse, and nothing is allocated. */
async function* streamed(reader: ReadableStreamBYOBReader): AsyncIterable<Uint8Array> {
  activeReaders.add(reader);
  try {
    let buffer = new ArrayBuffer(CHUNK_BYTES);
    for (;;) {
      const { done, value } = await reader.read(new Uint8Array(buffer));
      if (done) return;
      yield value;
      buffer = value.buffer;
    }
  } finally {
    activeReaders.delete(reader);
    await reader.cancel();
  }
}

function* sliced(file: Blob): Iterable<Uint8Array> {
  for (let offset = 0; offset < file.size; offset += SLICE_BYTES) {
    yield readSlice(file, offset, SLICE_BYTES);
  }
}
