import type { Frame } from "../engine/api.ts";

/** By hand, because the first use of Intl costs more than drawing the overview does. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

export function formatSeconds(seconds: number): string {
  if (seconds < 0.0005) return seconds === 0 ? "0 ms" : "<1 ms";
  if (seconds < 0.9995) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 59.95) return `${seconds.toPrecision(3)} s`;
  const whole = Math.round(seconds);
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}

/** For guards and single steps, which can take microseconds. */
export function formatFineSeconds(seconds: number): string {
  if (seconds < 0.0009995) return `${Math.round(seconds * 1e6)} µs`;
  return seconds < 0.09995
    ? `${Math.max(seconds * 1000, 1).toPrecision(3)} ms`
    : formatSeconds(seconds);
}

export function formatPercent(part: number, whole: number): string {
  const percent = whole > 0 ? (100 * part) / whole : 0;
  return percent > 0 && percent < 0.5 ? "<1%" : `${Math.round(percent)}%`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  let size = bytes / 1000;
  for (const unit of ["kB", "MB"]) {
    if (size < 999.5) return `${size.toFixed(size < 9.95 ? 1 : 0)} ${unit}`;
    size /= 1000;
  }
  return `${size.toFixed(1)} GB`;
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
