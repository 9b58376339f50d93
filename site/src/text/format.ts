import { type Unit, UNITS } from "../engine/api.generated.ts";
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

// Times and sizes in the core's words. The page draws them where it cannot wait for the worker, so
// it applies the core's table of units itself. tests/parity holds the two to the same text.

function inUnits(given: number, units: [Unit, ...Unit[]]): string {
  const last = units.at(-1) ?? units[0];
  const value = Math.min(Math.max(given, 0), last.below);
  const { name, times, per, has_tenths, sixtieth } = units.find((u) => value < u.below) ?? last;
  if (sixtieth) {
    const sixtieths = Math.floor((Math.round(value) * 60) / per);
    return `${Math.floor(sixtieths / 60)} ${name} ${sixtieths % 60} ${sixtieth}`;
  }
  const number = (value * times) / per;
  return `${has_tenths ? (Math.round(number * 10) / 10).toFixed(1) : Math.round(number)} ${name}`;
}

export const formatSeconds = (seconds: number) => inUnits(seconds, UNITS.seconds);
export const formatBytes = (bytes: number) => inUnits(bytes, UNITS.bytes);

/** PyTorch prints an id as `[0/1]`, or with the attempt as `[0/1_2]`. Any other text is kept. */
export function asCompileKey(typed: string): string {
  return typed.replace(
    /^(\w+[/ ])??\[?([!\d/]+\/\d+)(?:_\d+)?\]?$/,
    (_, process: string | undefined, id: string) => (process?.replace(" ", "/") ?? "") + id,
  );
}
