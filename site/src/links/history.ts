// Keeps the current link and the browser's address bar in step.
import { Store } from "../store.ts";
import { fragmentFromLink, type FutureLink, type Link, linkFromFragment } from "./link.ts";

/** Browsers limit how often history may change, and a held arrow key goes over the limit. */
const REPLACE_INTERVAL_MS = 120;

export const currentLink = new Store<Link | FutureLink>(linkFromFragment(location.hash));

let unwritten: { link: Link; over: string } | null = null;
let coolingDown = false;

addEventListener("hashchange", () => {
  unwritten = null;
  currentLink.value = linkFromFragment(location.hash);
});

/** Tells this entry of the history from any other, even one with the same address. */
export function currentEntry(): number {
  if (typeof history.state !== "number") history.replaceState(Math.random(), "");
  return history.state as number;
}

/** Goes somewhere that Back returns from. */
export function pushLink(link: Link): void {
  writePending();
  const fragment = fragmentFromLink(link);
  if (fragment !== location.hash) history.pushState(null, "", fragment);
  currentLink.value = link;
}

/** Adjusts the present entry: for typing, and for stepping through a list. */
export function replaceLink(link: Link): void {
  unwritten = { link, over: location.hash };
  if (!coolingDown) writeAndCoolDown();
  currentLink.value = link;
}

function writeAndCoolDown(): void {
  coolingDown = unwritten !== null;
  if (coolingDown) setTimeout(writeAndCoolDown, REPLACE_INTERVAL_MS);
  writePending();
}

function writePending(): void {
  // `hashchange` comes late, so the reader may already have gone to another entry.
  if (unwritten?.over === location.hash)
    history.replaceState(history.state, "", fragmentFromLink(unwritten.link));
  unwritten = null;
}
