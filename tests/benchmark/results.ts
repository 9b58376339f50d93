// Takes the measures and judges them against their limits.

import type { Measure } from "./measures.ts";

export interface Result {
  measure: Measure;
  median: number;
  lowest: number;
  highest: number;
  /** To the baseline's median. */
  ratio: number | null;
  /** Null when the measure has no limit. */
  met: boolean | null;
}

/** Each round takes every measure once, so that a busy spell slows them all alike. */
export async function takeResults(measures: Measure[], rounds: number): Promise<Result[]> {
  const samples: { measure: Measure; value: number }[] = [];
  for (let round = 1; round <= rounds; round++) {
    console.error(`Round ${round} of ${rounds}`);
    for (const measure of measures) {
      if (!measure.sameAs) samples.push({ measure, value: await measure.take() });
    }
  }
  const valuesOf = (measure: Measure) =>
    samples.filter((sample) => sample.measure === measure).map((sample) => sample.value);

  return measures
    .filter(({ isHidden }) => !isHidden)
    .map((measure) => {
      const values = valuesOf(measure.sameAs ?? measure);
      const median = medianOf(values);
      const ratio = measure.baseline ? median / medianOf(valuesOf(measure.baseline)) : null;
      const { floor, limit } = measure;
      const judged = ratio ?? median;
      const met =
        (floor ?? limit) === undefined
          ? null
          : judged >= (floor ?? 0) && judged <= (limit ?? Infinity);
      return {
        measure,
        median,
        lowest: Math.min(...values),
        highest: Math.max(...values),
        ratio,
        met,
      };
    });
}

export function medianOf(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}
