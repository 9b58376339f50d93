// Drives the core's scan of a text, and keeps the rows around the screen at hand.
import type { Lines, Request } from "../../engine/api.ts";
import type { Engine } from "../../engine/client.ts";
import { toFailure } from "../../engine/protocol.ts";
import { Store } from "../../store.ts";

/** Rows that the screen needs wait for at most one slice. */
export const SLICE_BYTES = 2 << 20;
const PROGRESS_INTERVAL_MS = 150;
const SPARE_ROWS = 80;
const ROW_BYTES = 1000;
/** A match further along than this would be off the screen. */
const MATCH_COLUMN = 90;

/** The core keeps its scan for as long as requests agree in this. */
export type Question = Omit<Request<"lines_text">, "query" | "first" | "last">;
export type Row = Lines["rows"][number];

/** A line, and how many rows are to be between it and the top of the screen. */
export interface Anchor {
  line: number;
  rowsAbove: number;
}

export interface Frame {
  status: Lines;
  from: number;
  rows: Row[];
  /** The row to scroll to: a new object for each question. Null while the anchor is sought. */
  start: { row: number } | null;
}

interface Job extends Partial<Frame> {
  question: Question;
  anchor: Anchor | null;
  facets?: Lines["facets"];
  shownAt: number;
}

export class Feed {
  /** Stays as it is until the next question has something to show, so nothing flickers. */
  readonly frame = new Store<Frame | null>(null);
  readonly error = new Store<string | null>(null);
  readonly #engine: Engine;
  #job: Job | null = null;
  #running = false;
  #top = 0;
  #height = 60;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** The row at the top of the screen, with the fraction of it that has scrolled off. */
  get top(): number {
    return this.#top;
  }

  get height(): number {
    return this.#height;
  }

  /** Gives up on the last question. Without an anchor the answer starts at the top. */
  ask(question: Question, anchor: Anchor | null): void {
    this.#job = { question, anchor, shownAt: performance.now() };
    this.error.value = null;
    void this.#run();
  }

  /** Says which rows are on the screen. */
  look(top: number, height: number): void {
    this.#height = height;
    if (this.#job?.start !== this.frame.value?.start) return; // Still the rows of an old question.
    this.#top = top;
    void this.#run();
  }

  close(): void {
    this.#job = null;
  }

  /** One request at a time, so that a dragged scroll bar leaves no queue behind. */
  async #run(): Promise<void> {
    if (this.#running) return;
    this.#running = true;
    try {
      for (let job = this.#job; job; job = this.#job) {
        if (this.#lacksRows(job)) await this.#fetch(job);
        else if (!job.status?.complete) await this.#scan(job);
        else break;
      }
    } catch (error) {
      this.#job = null;
      this.error.value = toFailure(error).message;
    }
    this.#running = false;
  }

  #lacksRows({ start, status, from = 0, rows }: Job): boolean {
    if (!start || !status) return false;
    const first = Math.max(this.#top - SPARE_ROWS / 2, 0);
    const end = Math.min(this.#top + this.#height + SPARE_ROWS / 2, status.page.total);
    return !rows || (first < end && (first < from || end > from + rows.length));
  }

  async #fetch(job: Job): Promise<void> {
    const from = Math.max(Math.floor(this.#top) - SPARE_ROWS, 0);
    const limit = Math.ceil(this.#height) + 2 * SPARE_ROWS;
    const request = { ...job.question, scan: 0, from, limit, width: ROW_BYTES };
    const match_within = job.question.raw ? ROW_BYTES : MATCH_COLUMN;
    const { rows } = await this.#engine.query({ query: "lines", ...request, match_within });
    this.#show(Object.assign(job, { from, rows }));
  }

  async #scan(job: Job): Promise<void> {
    const isDue = performance.now() - job.shownAt > PROGRESS_INTERVAL_MS;
    const request = { query: "lines", ...job.question, from: 0, limit: 0 } as const;
    const line = job.start ? undefined : job.anchor?.line;
    const facets = isDue || !job.facets;
    let status = await this.#engine.query({ ...request, scan: SLICE_BYTES, line, facets });
    if (job !== this.#job) return;
    if (status.complete && !facets) {
      status = await this.#engine.query({ ...request, scan: 0, line, facets: true });
      if (job !== this.#job) return;
    }
    job.facets = status.facets ?? job.facets;
    job.status = { ...status, facets: job.facets };
    if (!job.start && this.#place(job, status)) return;
    if (isDue || status.complete) this.#show(job);
  }

  /** Settles where the screen starts, once enough is scanned to fill it from there. */
  #place(job: Job, { row_of_line, page: { total }, complete }: Lines): boolean {
    if (job.anchor && row_of_line === null) return false;
    const row = Math.max((row_of_line ?? 0) - (job.anchor?.rowsAbove ?? 0), 0);
    if (row > 0 && !complete && total < row + this.#height) return false;
    this.#top = Math.min(row, Math.max(total - this.#height, 0));
    job.start = { row };
    return true;
  }

  #show(job: Job): void {
    const { status, from = 0, rows = [], start = null } = job;
    if (job !== this.#job || !status) return;
    job.shownAt = performance.now();
    this.frame.value = { status, from, rows, start };
  }
}
