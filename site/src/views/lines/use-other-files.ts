import { useEffect, useState } from "preact/hooks";
import { useLog } from "../../session/context.ts";
import { type Question, SLICE_BYTES } from "./feed.ts";

/** How many lines the filters leave in each of `count` files, as far as they have been read. */
export function useLinesByFile(question: Question, count: number): number[] {
  const { engine } = useLog();
  const asked = JSON.stringify({ ...question, file: undefined, unfold: undefined });
  const [found, setFound] = useState({ asked, lines: [] as number[] });

  useEffect(() => {
    const wanted = new AbortController();
    async function scan() {
      const request = { ...(JSON.parse(asked) as Question), scan: SLICE_BYTES, limit: 0 };
      const lines: number[] = [];
      while (lines.length < count && !wanted.signal.aborted) {
        const file = lines.length;
        const status = await engine.query({ query: "lines", ...request, file, aside: true });
        if (!status.complete) continue;
        lines.push(request.search ? status.matching_lines : status.listed_lines);
        setFound({ asked, lines: [...lines] });
      }
    }
    scan().catch(() => undefined); // The view's own scan reports it.
    return () => wanted.abort();
  }, [engine, asked, count]);
  return found.asked === asked && count > 0 ? found.lines : [];
}
