// Files on this machine that only this tab can read. A browser's database outlives a tab, so they
// are encrypted, with a key that does not. Nothing here fails: a browser may refuse all storage.
import * as database from "idb-keyval";
import type { LocalFile } from "./files.ts";

const KEY = "tlview key 1";
const TAB = "tlview tab";
const CIPHER = "AES-GCM";
/** A closed tab's files can no longer be read, and after this long they give up their room. */
const STALE_MS = 3 * 24 * 60 * 60 * 1000;

interface Sealed {
  at: number;
  files: { iv: Uint8Array<ArrayBuffer>; data: Blob }[];
}

const store = () => database.createStore("tlview", "kept");

export function noted(name: string): string | null {
  try {
    return sessionStorage.getItem(name);
  } catch {
    return null;
  }
}

export function note(name: string, value: string): void {
  try {
    sessionStorage.setItem(name, value);
  } catch {
    // It is then not there after a reload, which `get` reports.
  }
}

function secret(name: string): number[] {
  const known = noted(name);
  const bytes = known ? (JSON.parse(known) as number[]) : [...randomBytes(16)];
  note(name, JSON.stringify(bytes));
  return bytes;
}

const randomBytes = (length: number) => crypto.getRandomValues(new Uint8Array(length));
const entryOf = (id: string) => `${secret(TAB).join(".")} ${id}`;
const key = () =>
  crypto.subtle.importKey("raw", new Uint8Array(secret(KEY)), CIPHER, false, [
    "encrypt",
    "decrypt",
  ]);

export function dropKey(): void {
  note(KEY, "");
}

export async function put(id: string, files: LocalFile[]): Promise<boolean> {
  try {
    const sealed: Sealed = { at: Date.now(), files: [] };
    const cipherKey = await key();
    for (const { name, file } of files) {
      const iv = randomBytes(12);
      const plain = await new Blob([name, "\0", file]).arrayBuffer();
      const data = await crypto.subtle.encrypt({ name: CIPHER, iv }, cipherKey, plain);
      sealed.files.push({ iv, data: new Blob([data]) });
    }
    const entries = await database.entries<string, Sealed>(store());
    const stale = entries.filter(([, { at }]) => at < sealed.at - STALE_MS);
    await database.delMany(
      stale.map(([entry]) => entry),
      store(),
    );
    await database.set(entryOf(id), sealed, store());
    return true;
  } catch {
    return false;
  }
}

export async function get(id: string): Promise<LocalFile[]> {
  try {
    const sealed = await database.get<Sealed>(entryOf(id), store());
    const opened = (sealed?.files ?? []).map(async ({ iv, data }) => {
      const bytes = await data.arrayBuffer();
      const plain = new Uint8Array(
        await crypto.subtle.decrypt({ name: CIPHER, iv }, await key(), bytes),
      );
      const end = plain.indexOf(0);
      const name = new TextDecoder().decode(plain.subarray(0, end));
      return { name, file: new Blob([plain.subarray(end + 1)]) };
    });
    return await Promise.all(opened);
  } catch {
    return [];
  }
}

export async function remove(id: string): Promise<void> {
  try {
    await database.del(entryOf(id), store());
  } catch {
    // Then nothing was stored either.
  }
}
