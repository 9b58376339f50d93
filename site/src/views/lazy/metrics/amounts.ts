import type { Metric } from "../../../engine/api.ts";
import { formatBytes, formatCount, formatSeconds } from "../../../text/format.ts";

export function formatAmount(value: number | null, unit: Metric["unit"]): string {
  if (value === null) return "not logged";
  if (unit === "seconds") return formatSeconds(value);
  if (unit === "bytes") return formatBytes(Math.round(value));
  return value >= 100 ? formatCount(Math.round(value)) : String(Number(value.toPrecision(3)));
}
