import type { Answer, Queries, Request, Summary } from "../engine/api.ts";
import type { Engine } from "../engine/client.ts";
import type { Origin } from "../links/link.ts";
import { resolved } from "./use-promise.ts";

const REMEMBERED_ANSWERS = 64;

/** A log that has been read. */
export class Log {
  readonly engine: Engine;
  /** Of the whole log, whichever process is selected. */
  readonly summary: Summary;
  /** How links name it. */
  readonly origin: Origin;
  readonly #answers = new Map<string, Promise<unknown>>();

  constructor(engine: Engine, summary: Summary, urls: string[]) {
    this.engine = engine;
    this.summary = summary;
    this.origin = { urls, log: urls.length > 0 ? undefined : summary.fingerprint };
    this.#answers.set(JSON.stringify({ query: "summary" }), resolved(summary));
  }

  isNamedBy({ urls, log }: Origin): boolean {
    if (log !== undefined) return log === this.summary.fingerprint;
    return urls.length > 0 && urls.join("\n") === this.origin.urls.join("\n");
  }

  /** Equal requests share one promise, so a component can ask on every render. */
  query<Q extends keyof Queries>(request: Request<Q>): Promise<Answer<Q>> {
    const key = JSON.stringify(request);
    const answer = this.#answers.get(key) ?? this.engine.query(request);
    this.#answers.delete(key); // A Map keeps insertion order, so the stalest key is the first.
    this.#answers.set(key, answer);
    const [stalest] = this.#answers.keys();
    if (this.#answers.size > REMEMBERED_ANSWERS && stalest) this.#answers.delete(stalest);
    return answer as Promise<Answer<Q>>;
  }
}
