// The logs that this tab has been given, for Back and Reload to return to.
import type { Source } from "../engine/protocol.ts";
import { Store } from "../store.ts";
import { type LocalFile, localFiles } from "./files.ts";
import * as vault from "./vault.ts";

export const MOST_KEPT_BYTES = 64 << 20;
const MOST_KEPT_LOGS = 4;
const LIST = "tlview logs";

export interface KeptLog {
  fingerprint: string;
  names: string[];
  /** `unkept` has only its names: it is too large, or the browser has no storage for it. */
  state: "saving" | "kept" | "unkept";
}

/** Until the page is left, the files themselves serve, whatever their size. */
const given = new Map<string | undefined, Source[]>();

/** The latest first. */
export const keptLogs = new Store<KeptLog[]>(storedList());
keptLogs.subscribe(() => vault.note(LIST, JSON.stringify(keptLogs.value)));

function storedList(): KeptLog[] {
  const logs = JSON.parse(vault.noted(LIST) ?? "[]") as KeptLog[];
  return logs.map((log) => (log.state === "saving" ? { ...log, state: "unkept" } : log));
}

export function keptAs(fingerprint: string | undefined): KeptLog | undefined {
  return keptLogs.value.find((log) => log.fingerprint === fingerprint);
}

/** A log that the page itself carries needs no `saving`. */
export function remember(fingerprint: string, sources: Source[], needsSaving = true): void {
  given.set(fingerprint, sources);
  if (!needsSaving) return;
  const files = localFiles(sources);
  const names = sources.map(({ name }) => name);
  const known = keptAs(fingerprint);
  const isSame = known?.state !== "unkept" && known?.names.join("\n") === names.join("\n");
  const bytes = files.reduce((sum, { file }) => sum + file.size, 0);
  const fits = files.length === sources.length && bytes <= MOST_KEPT_BYTES;
  const log: KeptLog = isSame ? known : { fingerprint, names, state: fits ? "saving" : "unkept" };

  const logs = [log, ...keptLogs.value.filter((each) => each !== known)];
  for (const old of logs.splice(MOST_KEPT_LOGS)) void vault.remove(old.fingerprint);
  keptLogs.value = logs;
  if (fits && !isSame) void save(log, files);
}

async function save(log: KeptLog, files: LocalFile[]): Promise<void> {
  const isSaved = await vault.put(log.fingerprint, files);
  if (!keptAs(log.fingerprint)) void vault.remove(log.fingerprint);
  const state = isSaved ? "kept" : "unkept";
  keptLogs.value = keptLogs.value.map((each) => (each === log ? { ...log, state } : each));
}

export function canRecall(fingerprint: string | undefined): boolean {
  return given.has(fingerprint) || keptAs(fingerprint)?.state === "kept";
}

/** Empty if the browser has since cleared it away. */
export async function recall(fingerprint: string): Promise<Source[]> {
  const files = given.get(fingerprint) ?? (await vault.get(fingerprint));
  if (files.length === 0) {
    keptLogs.value = keptLogs.value.map((log) =>
      log.fingerprint === fingerprint ? { ...log, state: "unkept" } : log,
    );
  }
  return files;
}

export function forgetAll(): void {
  for (const { fingerprint } of keptLogs.value) void vault.remove(fingerprint);
  given.clear();
  keptLogs.value = [];
  vault.dropKey();
}
