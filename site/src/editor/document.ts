import { Text } from "@codemirror/state";
import { SLICE_SIZE, slices } from "./slices.ts";

export interface TextDocument {
  text: Text;
  longestLine: number;
}

/** Lines end at LF alone, as they do for `tlview cat | sed -n`, so that line numbers agree. */
export async function decodeDocument(
  bytes: Uint8Array,
  signal: AbortSignal,
): Promise<TextDocument> {
  const decoder = new TextDecoder();
  let text = Text.empty;
  let unfinished = "";
  let longestLine = 0;

  for await (const start of slices(bytes.length, signal)) {
    const end = start + SLICE_SIZE;
    const lines = decoder
      .decode(bytes.subarray(start, end), { stream: end < bytes.length })
      .split("\n");
    lines[0] = unfinished + (lines[0] ?? "");
    unfinished = lines.pop() ?? "";
    for (const line of lines) longestLine = Math.max(longestLine, line.length);
    if (lines.length > 0) text = text.append(Text.of([...lines, ""]));
  }
  return {
    text: text.append(Text.of([unfinished])),
    longestLine: Math.max(longestLine, unfinished.length),
  };
}
