// Turns the names in a link into positions, and back. The core lists the names as they are needed.
import type { LinkNames as Listed, Request, Summary } from "../engine/api.ts";
import type { Place } from "../links/link.ts";
import { converted, indexOfPosition, type NameList, positionAt } from "../links/positions.ts";
import { Store } from "../store.ts";

interface Table {
  names: string[];
  indexes: Map<string, number>;
  /** `brief` has more to be asked for, and `pending` has been. */
  state: "pending" | "brief" | "whole";
}

const RANK = /^rank_\d+(\.\d+)?$/;
const TICKET = "@_";

/** A ticket stands for a name until its position is known, so that no link waits for the core. */
const tickets = new Map<string, string>();
const ticketed = new Map<string, string>();

export class LinkNames {
  /** Counts the lists that have come, since each can change how a link is written. */
  readonly arrivals = new Store(0);
  readonly #ask: (request: Request<"link_names">) => Promise<Listed>;
  readonly #tables = new Map<string, Table>();

  constructor(summary: Summary, ask: (request: Request<"link_names">) => Promise<Listed>) {
    this.#ask = ask;
    this.#keep({ list: "files" }, namesOfFiles(summary));
    this.#keep({ list: "processes" }, labelsIn(summary));
  }

  compareWith(other: Summary): void {
    for (const key of this.#tables.keys()) if (key.startsWith("true")) this.#tables.delete(key);
    this.#keep({ list: "processes", isOther: true }, labelsIn(other));
    this.arrivals.value++;
  }

  /** As the address has it. It is final unless it has a ticket, which only this tab can read. */
  hide<P extends Place>(place: P): { place: P; isFinal: boolean } {
    let isFinal = true;
    const hidden = this.#convert(place, (name, among) => {
      const position = this.#positionOf(name, among);
      isFinal &&= position !== undefined;
      return position ?? ticketFor(name);
    });
    return { place: hidden, isFinal };
  }

  /** For a link to another log, which has positions of its own. */
  ticketed<P extends Place>(place: P): P {
    return this.#convert(place, (name) => (RANK.test(name) ? name : ticketFor(name)));
  }

  /** As views want it. Names, which earlier links have, and positions that hold nothing, stay. */
  reveal<P extends Place>(place: P): { place: P; isFinal: boolean } {
    let isFinal = true;
    const revealed = this.#convert(place, (text, among) => {
      const index = indexOfPosition(text);
      if (index < 0) return ticketed.get(text) ?? text;
      const { names, state } = this.#table(among, (table) => index < table.names.length);
      isFinal &&= index < names.length || state === "whole";
      return names[index] ?? text;
    });
    return { place: revealed, isFinal };
  }

  #convert<P extends Place>(place: P, convert: (text: string, among: NameList) => string): P {
    return converted(place, convert, (text, isOther) => {
      const { names, indexes } = this.#table({ list: "processes", isOther });
      const [first = ""] = text.split("/", 1);
      const label = names[indexOfPosition(first)];
      if (label !== undefined) return { length: first.length, label };
      // A label may itself have a slash.
      const known = [text.split("/", 2).join("/"), first].find((each) => indexes.has(each));
      return known === undefined ? undefined : { length: known.length, label: known };
    });
  }

  #positionOf(name: string, among: NameList): string | undefined {
    const { list, isOther } = among;
    const isNameless = indexOfPosition(name) >= 0 || name.startsWith(TICKET);
    if (isNameless || (list === "processes" && RANK.test(name))) return name;
    // Digests answer this for every rank, so a job's overview reads no rank's log for its links.
    if (list === "stems") {
      const plain = this.#table({ list: "plain_stems", isOther });
      if (plain.state === "pending") return undefined;
      if (plain.indexes.has(name)) return name;
    }
    const { indexes, state } = this.#table(among, (table) => table.indexes.has(name));
    const index = indexes.get(name);
    if (index !== undefined) return positionAt(index);
    // These two list only what may be private.
    return state === "whole" && (list === "stems" || list === "kinds") ? name : undefined;
  }

  /** As much as has come. It asks for more unless that is enough. */
  #table(among: NameList, isEnough: (table: Table) => boolean = () => true): Table {
    const { list, process, isOther = false } = among;
    const known = this.#tables.get(keyOf(among));
    if (known && (known.state !== "brief" || isEnough(known))) return known;
    // There is nothing to ask until the second log is read.
    const hasLog = this.#tables.has(keyOf({ list: "processes", isOther }));
    if (!hasLog || list === "processes" || list === "files") return tableOf([], "whole");

    const side = isOther ? { against: true, swap: true, base: { process } } : { process };
    void this.#ask({ query: "link_names", list, brief: !known, ...side })
      // The view asks about the same things, and says what is wrong.
      .catch(() => ({ names: [], is_whole: true }))
      .then(({ names, is_whole }) => {
        this.#keep(among, names, is_whole ? "whole" : "brief");
        this.arrivals.value++;
      });
    return this.#keep(among, known?.names ?? [], "pending");
  }

  #keep(among: NameList, names: string[], state: Table["state"] = "whole"): Table {
    const table = tableOf(names, state);
    this.#tables.set(keyOf(among), table);
    return table;
  }
}

function ticketFor(name: string): string {
  const ticket = tickets.get(name) ?? TICKET + Math.random().toString(36).slice(2, 10);
  tickets.set(name, ticket);
  ticketed.set(ticket, name);
  return ticket;
}

function keyOf({ isOther = false, list, process }: NameList): string {
  return [isOther, list, process].join();
}

function tableOf(names: string[], state: Table["state"]): Table {
  return { names, indexes: new Map(names.map((name, index) => [name, index])), state };
}

function namesOfFiles({ files }: Summary): string[] {
  return files.map(({ name }) => name);
}

function labelsIn({ processes }: Summary): string[] {
  return processes.map(({ label }) => label);
}
