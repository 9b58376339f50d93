const MAX_BYTES = 4 << 20;
const MAX_DEPTH = 40;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|\{\}|\[\]|[{[}\]]|, */g;

/** Whether this is JSON on one line, and small enough to lay out without a pause. */
export function needsIndenting(bytes: Uint8Array): boolean {
  const opens = ["{", "["].includes(String.fromCharCode(bytes[0] ?? 0));
  return opens && bytes.length <= MAX_BYTES && !bytes.includes("\n".charCodeAt(0));
}

/** Changes only the spacing. Parsing would round long integers and refuse Python's NaN. */
export function indentJson(json: string): string {
  let depth = 0;
  const newLine = () => `\n${"  ".repeat(Math.min(Math.max(depth, 0), MAX_DEPTH))}`;
  return json.replace(TOKEN, (token) => {
    if (token === "{" || token === "[") {
      depth++;
      return token + newLine();
    }
    if (token === "}" || token === "]") {
      depth--;
      return newLine() + token;
    }
    return token.startsWith(",") ? `,${newLine()}` : token;
  });
}
