// Chooses the core that answers a request about a job that was read as digests. Digests answer for
// the job as a whole. Anything about one rank takes that rank's log, and sharing takes them all.
// Files that are no rank's trace, such as console output and dumps, are in every core.
import type { LogProcess, Summary } from "./api.ts";
import { Core } from "./core.ts";
import type { Part, Source } from "./protocol.ts";

/** The parameters that can name a process. A key or a name begins with its label. */
export interface Subject {
  query: string;
  process?: string;
  key?: string;
  compile?: string;
  name?: string;
}

type Load = (core: Core, sources: Source[]) => Promise<void>;
type Wanted = number | "all";

/** With the logs that are wanted, and the digests of the rest, so that every name stays the same. */
export function sourcesOf(parts: Part[], wanted?: Wanted): Source[] {
  return parts.flatMap(({ rank, sources, digest }) =>
    digest && wanted !== "all" && wanted !== rank ? [{ name: "", file: digest }] : sources,
  );
}

export class Cores {
  readonly #ofDigests: Core;
  readonly #parts: Part[];
  readonly #processes: LogProcess[];
  readonly #load: Load;
  #secondLog: Source[] | null = null;
  /** Only the latest is kept. */
  #detailed: { wanted: Wanted; core: Promise<Core> } | null = null;

  constructor(ofDigests: Core, parts: Part[], { processes }: Summary, load: Load) {
    this.#ofDigests = ofDigests;
    this.#parts = parts;
    this.#processes = processes;
    this.#load = load;
  }

  compareWith(sources: Source[]): void {
    this.#secondLog = sources;
    this.#detailed = null;
  }

  /** The process that a request is about. Narrowed to it, the request touches no digest. */
  processOf({ process, key, compile, name }: Subject): LogProcess | undefined {
    const named = `${process ?? key ?? compile ?? name ?? ""}/`;
    return this.#processes.find(({ label }) => named.startsWith(`${label}/`));
  }

  about(subject: Subject): Core | Promise<Core> {
    const { query } = subject;
    const rank = this.processOf(subject)?.rank ?? null;
    if (rank !== null) return this.#with(rank);
    return query === "privacy" || query === "redact" ? this.withEveryLog() : this.#ofDigests;
  }

  withEveryLog(): Promise<Core> {
    return this.#with("all");
  }

  #with(wanted: Wanted): Promise<Core> {
    if (this.#detailed?.wanted !== wanted && this.#detailed?.wanted !== "all")
      this.#detailed = { wanted, core: this.#read(wanted) };
    return this.#detailed.core;
  }

  async #read(wanted: Wanted): Promise<Core> {
    const core = await Core.create();
    await this.#load(core, sourcesOf(this.#parts, wanted));
    if (this.#secondLog) await this.#load(core, this.#secondLog);
    return core;
  }
}
