export interface Run {
  text: string;
  differs: boolean;
}

const WORDS_AND_SIGNS = /[\p{L}\p{N}_]+|./gsu;
const HAS_WORD = /[\p{L}\p{N}_]/u;

/** Cuts `text` into runs, marking the words that `other` lacks and the signs between those. */
export function runsAgainst(text: string, other: string): Run[] {
  const known = new Set(other.match(WORDS_AND_SIGNS));
  const runs: Run[] = [];
  for (const token of text.match(WORDS_AND_SIGNS) ?? []) {
    const differs = !known.has(token);
    if (differs && runs.length > 1 && isBareGap(runs.at(-1))) {
      const gap = runs.pop()?.text ?? "";
      append(runs, { text: gap, differs });
    }
    append(runs, { text: token, differs });
  }
  return runs;
}

function isBareGap(run: Run | undefined): boolean {
  return run !== undefined && !run.differs && !HAS_WORD.test(run.text);
}

function append(runs: Run[], run: Run): void {
  const last = runs.at(-1);
  if (last?.differs === run.differs) last.text += run.text;
  else runs.push(run);
}
