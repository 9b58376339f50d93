// Reads the logs of a large job with several workers at once. Workers share no memory, so each
// reduces a rank to its digest, and the log's own worker puts those together (see cores.ts).
import { EngineError, type Part, type Progress, type Source } from "./protocol.ts";

/** Fewer are read whole, which keeps every view open to all of them at once. */
const LEAST_RANKS = 8;
const MOST_WORKERS = 8;
/** As PyTorch names a trace. Any other file may hold what a digest lacks, so it is read whole. */
const TRACE_OF_RANK = /torch_trace_rank_(\d+)[^/]*\.log(\.(gz|xz|zst))?$/;

export interface Digester {
  digest(sources: Source[]): Promise<Blob>;
}

/** Null unless there are many ranks. */
export function splitByRank(sources: Source[]): Part[] | null {
  const parts: Part[] = [];
  const byRank = new Map<number, Part>();
  for (const source of sources) {
    const digits = TRACE_OF_RANK.exec(source.name)?.[1];
    const rank = digits === undefined ? null : Number(digits);
    const known = rank === null ? undefined : byRank.get(rank);
    const part = known ?? { rank, sources: [], digest: null };
    if (!known) parts.push(part);
    if (rank !== null) byRank.set(rank, part);
    part.sources.push(source);
  }
  return byRank.size >= LEAST_RANKS && sources.every((source) => "file" in source) ? parts : null;
}

export function workerCount(): number {
  return Math.min(navigator.hardwareConcurrency, MOST_WORKERS);
}

/** A part with no readable log gets no digest, so that reading it again reports why. */
export async function digestParts(
  parts: Part[],
  digesters: Digester[],
  onProgress?: (progress: Progress) => void,
): Promise<void> {
  const ranked = parts.filter(({ rank }) => rank !== null);
  const total = sizeOf(ranked.flatMap(({ sources }) => sources));
  const waiting = ranked.values();
  let bytes = 0;
  const work = async (digester: Digester) => {
    for (const part of waiting) {
      part.digest = await digester.digest(part.sources).catch(nullIfUnreadable);
      bytes += sizeOf(part.sources);
      onProgress?.({ name: part.sources[0]?.name ?? "", bytes, total });
    }
  };
  await Promise.all(digesters.map(work));
}

function nullIfUnreadable(error: unknown): null {
  if (error instanceof EngineError && error.failure.kind === "input") return null;
  throw error;
}

function sizeOf(sources: Source[]): number {
  return sources.reduce((sum, source) => sum + ("file" in source ? source.file.size : 0), 0);
}
