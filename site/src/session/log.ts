import type { Answer, Query, Request, Summary } from "../engine/api.ts";
import type { Engine } from "../engine/client.ts";
import type { Progress, Source } from "../engine/protocol.ts";
import type { Origin, Place } from "../links/link.ts";
import { Store } from "../store.ts";
import { baseName } from "../text/format.ts";
import { isPython, type LocalFile, localFiles } from "./files.ts";
import { remember } from "./kept.ts";
import { LinkNames } from "./link-names.ts";
import { resolved } from "./use-promise.ts";

const REMEMBERED_ANSWERS = 64;

/** A log that has been read. */
export class Log {
  readonly engine: Engine;
  /** Of the whole log, whichever process is selected. */
  readonly summary: Summary;
  /** What it was read from. */
  readonly sources: Source[];
  /** How links name it. */
  readonly origin: Origin;
  /** Set if this is only a beginning, to look at while the whole is read. */
  readonly reading: Store<Progress> | null;
  readonly names: LinkNames;
  /** The log that `against` refers to. */
  readonly secondLog = new Store<{ name: string; fingerprint: string } | null>(null);
  /** The user's own copies of source files that the log quotes. */
  readonly realFiles = new Store<LocalFile[]>([]);
  /** The last that were given are none of those. */
  readonly lacksSource = new Store(false);
  /** By view, where the reader was, for the views that keep their place. */
  readonly lastPlaces = new Map<string, Place>();
  /** The ids of the findings that the reader has opened or closed. */
  readonly toggledFindings = new Store<ReadonlySet<string>>(new Set());
  readonly #answers = new Map<string, Promise<unknown>>();

  constructor(engine: Engine, summary: Summary, sources: Source[], reading: Log["reading"] = null) {
    this.engine = engine;
    this.summary = summary;
    this.sources = sources;
    this.reading = reading;
    this.realFiles.value = localFiles(sources).filter(isPython);
    this.names = new LinkNames(summary, (request) => engine.query(request));
    const addresses = sources.flatMap((source) => ("url" in source ? (source.address ?? []) : []));
    const urls = addresses.length === sources.length ? addresses : [];
    this.origin = { urls, log: urls.length > 0 || reading ? undefined : summary.fingerprint };
    this.#answers.set(JSON.stringify({ query: "summary" }), resolved(summary));
  }

  isNamedBy({ urls, log }: Origin): boolean {
    if (log !== undefined) return log === this.summary.fingerprint || this.isCopyOf({ urls, log });
    return urls.length > 0 && urls.join("\n") === this.origin.urls.join("\n");
  }

  /** Whether this is a redacted copy of the log that a link names. */
  isCopyOf({ log }: Origin): boolean {
    return log !== undefined && log === this.summary.redacted?.original;
  }

  /** Where a view opens from the navigation. From within itself, it starts afresh. */
  entrance(view: string, from: Place): Place {
    return (from.view === view ? undefined : this.lastPlaces.get(view)) ?? { view };
  }

  /** Replaces any earlier second log, and gives the fingerprint by which links know the new one. */
  async readSecondLog(files: Source[]): Promise<string> {
    await this.engine.load(files);
    for (const key of this.#answers.keys()) {
      if (key.includes('"against":true')) this.#answers.delete(key);
    }
    const other = await this.query({ query: "summary", against: true, swap: true });
    const { fingerprint } = other;
    this.names.compareWith(other);
    remember(fingerprint, files);
    this.secondLog.value = { name: baseName(files[0]?.name ?? ""), fingerprint };
    return fingerprint;
  }

  /** Equal requests share one promise, so a component can ask on every render. */
  query<Q extends Query>(request: Request<Q>): Promise<Answer<Q>> {
    const key = JSON.stringify(request);
    const answer = this.#answers.get(key) ?? this.engine.query(request);
    this.#answers.delete(key); // A Map keeps insertion order, so the stalest key is the first.
    this.#answers.set(key, answer);
    const [stalest] = this.#answers.keys();
    if (this.#answers.size > REMEMBERED_ANSWERS && stalest) this.#answers.delete(stalest);
    return answer as Promise<Answer<Q>>;
  }
}
