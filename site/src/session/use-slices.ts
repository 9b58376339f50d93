import { useLayoutEffect, useMemo } from "preact/hooks";
import { toFailure } from "../engine/protocol.ts";
import { Store, useStore } from "../store.ts";

/** A question that is still being typed is never asked. */
const FIRST_DELAY_MS = 80;

export interface Slice<Row, Cursor> {
  rows: Row[];
  /** Null after the last. */
  next: Cursor | null;
  done: number;
  total: number;
}

export type AskSlice<Row, Cursor> = (
  cursor: Cursor | undefined,
  last: Row | undefined,
) => Promise<Slice<Row, Cursor>>;

export interface Gathered<Row> {
  state: "running" | "stopped" | "complete" | "failed";
  rows: Row[];
  done: number;
  total: number;
  error?: string;
}

class Gathering<Row, Cursor> {
  readonly store = new Store<Gathered<Row>>({ state: "running", rows: [], done: 0, total: 1 });
  readonly #ask: AskSlice<Row, Cursor>;
  readonly #rowsPerRun: number;
  #cursor: Cursor | undefined;
  /** An answer to any but the latest run is dropped, and asked for again if need be. */
  #run = 0;

  constructor(ask: AskSlice<Row, Cursor>, rowsPerRun: number) {
    this.#ask = ask;
    this.#rowsPerRun = rowsPerRun;
  }

  readonly resume = (): void => {
    const run = ++this.#run;
    this.#update({ state: "running" });
    this.#gather(run).catch((error: unknown) => {
      if (run === this.#run) this.#update({ state: "failed", error: toFailure(error).message });
    });
  };

  readonly stop = (): void => {
    this.#run++;
    if (this.store.value.state === "running") this.#update({ state: "stopped" });
  };

  async #gather(run: number): Promise<void> {
    const most = this.store.value.rows.length + this.#rowsPerRun;
    await new Promise((wake) => setTimeout(wake, FIRST_DELAY_MS));
    while (run === this.#run && this.store.value.state === "running") {
      const earlier = this.store.value.rows;
      const { next, done, total, ...slice } = await this.#ask(this.#cursor, earlier.at(-1));
      if (run !== this.#run) return;
      const rows = earlier.concat(slice.rows);
      const state = next === null ? "complete" : rows.length < most ? "running" : "stopped";
      this.#cursor = next ?? undefined;
      this.#update({ state, rows, done, total });
    }
  }

  #update(change: Partial<Gathered<Row>>): void {
    this.store.value = { ...this.store.value, ...change };
  }
}

/** Gathers rows slice by slice, afresh for each new `ask`. It stops itself after `rowsPerRun`. */
export function useSlices<Row, Cursor>(ask: AskSlice<Row, Cursor>, rowsPerRun = Infinity) {
  const gathering = useMemo(() => new Gathering(ask, rowsPerRun), [ask, rowsPerRun]);
  const { store, resume, stop } = gathering;
  useLayoutEffect(() => {
    resume();
    return stop;
  }, [resume, stop]);
  return { ...useStore(store), resume, stop };
}
