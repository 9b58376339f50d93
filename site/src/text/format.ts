import type { Frame } from "../engine/api.ts";

/** By hand, because the first use of Intl costs more than drawing the overview does. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

export function formatPercent(part: number, whole: number): string {
  const percent = whole > 0 ? (100 * part) / whole : 0;
  return percent > 0 && percent < 0.5 ? "<1%" : `${Math.round(percent)}%`;
}

/** As PyTorch prints a compile's id. Some formats have none. */
export function formatId(id: string | null): string {
  return `[${id ?? "no id"}]`;
}

export function fileAndLine(file: string, line: number | null): string {
  return line === null ? file : `${file}:${line}`;
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

/** For rows with no room for a directory. */
export function briefLocation({ short_file, line }: Frame): string {
  return fileAndLine(baseName(short_file), line);
}

/** How many rows a filter has left. */
export function formatShown(shown: number, total: number): string {
  return shown === total ? formatCount(total) : `${formatCount(shown)} of ${formatCount(total)}`;
}

export function sumOf<T>(items: readonly T[], countOf: (item: T) => number): number {
  return items.reduce((sum, item) => sum + countOf(item), 0);
}
