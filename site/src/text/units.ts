// Times and sizes in the core's words. The page draws them where it cannot wait for the worker, so
// it applies the core's table of units itself. tests/parity holds the two to the same text.
import { type Unit, UNITS } from "../engine/api.generated.ts";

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
