// Pairs the paths in a log with files from the reader's machine, where they live somewhere else.

function partsOf(path: string): string[] {
  return path.split(/[/\\]/).reverse();
}

/** How many parts the two paths share at their ends. */
export function commonSuffix(one: string, other: string): number {
  const [ours, theirs] = [partsOf(one), partsOf(other)];
  const differing = ours.findIndex((part, at) => part !== theirs[at]);
  return differing < 0 ? ours.length : differing;
}

/**
 * The supplied file that best fits `path`; of equals, the last supplied. One that fits another of
 * the log's paths better is not taken, or a project's `utils.py` would stand in for a library's.
 */
export function bestMatch<Supplied extends { name: string }>(
  path: string,
  logPaths: readonly string[],
  supplied: readonly Supplied[],
): Supplied | undefined {
  let best: Supplied | undefined;
  let longest = 1;
  for (const file of supplied) {
    const length = commonSuffix(path, file.name);
    if (length < longest) continue;
    if (logPaths.some((other) => commonSuffix(other, file.name) > length)) continue;
    [best, longest] = [file, length];
  }
  return best;
}
