// The user's choices outlive the view, since checking a place in the report leaves it. They are
// not in the link, because the words are private.
import type { Level, RedactRequest } from "../../engine/privacy.ts";
import { useLog, useNavigation } from "../../session/context.ts";
import type { Log } from "../../session/log.ts";
import { Store, useStore } from "../../store.ts";
import { type Bundle, makeBundle } from "./bundle.ts";

export interface Choices {
  level: Level;
  /** As typed, with commas between them. */
  words: string;
  dropBulk: boolean;
}

interface Saved {
  choices: Choices;
  made?: { request: string; bundle: Promise<Bundle> };
}

export interface Draft {
  choices: Choices;
  /** Only while it matches the choices, so that what is sent is always what is shown. */
  bundle: Promise<Bundle> | null;
  choose: (changes: Partial<Choices>) => void;
  redact: (changes?: Partial<Choices>) => void;
}

const saved = new WeakMap<Log, Store<Saved>>();

function storeFor(log: Log): Store<Saved> {
  const store =
    saved.get(log) ??
    new Store<Saved>({ choices: { level: "identity", words: "", dropBulk: false } });
  saved.set(log, store);
  return store;
}

function requestFor({ level, words, dropBulk }: Choices, process?: string): RedactRequest {
  const listed = words.split(",").map((word) => word.trim());
  return { level, words: listed.filter(Boolean), drop_bulk: dropBulk, process };
}

export function useDraft(): Draft {
  const log = useLog();
  const { process } = useNavigation().place;
  const store = storeFor(log);
  const { choices, made } = useStore(store);

  function choose(changes: Partial<Choices>) {
    store.value = { ...store.value, choices: { ...store.value.choices, ...changes } };
  }

  function redact(changes: Partial<Choices> = {}) {
    choose(changes);
    const request = requestFor(store.value.choices, process);
    const bundle = makeBundle(log.engine, request);
    store.value = { ...store.value, made: { request: JSON.stringify(request), bundle } };
  }

  const isCurrent = made?.request === JSON.stringify(requestFor(choices, process));
  return { choices, bundle: isCurrent ? made.bundle : null, choose, redact };
}
