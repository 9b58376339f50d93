// Decides what the page shows, from the current link and the files that the user gives it.
import { Engine } from "../engine/client.ts";
import {
  EngineError,
  type Failure,
  type Progress,
  type Source,
  toFailure,
} from "../engine/protocol.ts";
import { IS_OFFLINE } from "../hosting.ts";
import { currentLink, pushLink, replaceLink } from "../links/history.ts";
import { isBlank, type Link, LINK_VERSION, type Place } from "../links/link.ts";
import { rawUrl, webUrl } from "../links/urls.ts";
import { Store } from "../store.ts";
import { takeCarriedFiles } from "./carried.ts";
import { withDistinctNames } from "./files.ts";
import { canRecall, forgetAll, keptAs, recall, remember } from "./kept.ts";
import { Log } from "./log.ts";

export type Screen =
  /** `wanted` is a link that needs its file. */
  | { name: "landing"; wanted?: Link }
  | { name: "loading"; progress: Progress }
  | { name: "failed"; failure: Failure }
  | { name: "log"; log: Log; link: Link };

export const screen = new Store<Screen>({ name: "landing" });

/** The last log read. It outlives its screen, so that Back and Forward need no second drop. */
let held: Log | null = null;
let loading: Engine | null = null;
/** Stands in for the log that is loading. Its links name no log, since the fingerprint comes last. */
let beginning: Log | null = null;

/** A link from elsewhere that the open log was given for, though it was made for another. */
export const unmatched = new Store<{ log: Log; wanted: Link } | null>(null);

export function followLinks(): void {
  Engine.prepare();
  currentLink.subscribe(follow);
  const link = currentLink.value;
  const carried = takeCarriedFiles();
  if (carried.length > 0 && "urls" in link && link.urls.length === 0)
    void openForLink(carried, link, true);
  else follow();
}

export async function openFiles(listing: Source[] | Promise<Source[]>): Promise<void> {
  const files = await Promise.resolve(listing).catch(() => []);
  if (files.length === 0) {
    fail("No file was found there, or the browser was not allowed to list the folder.");
    return;
  }
  const link = currentLink.value;
  // The guide to options stands alone, so being there is not waiting for a log.
  const awaited =
    "urls" in link && !isBlank(link) && link.view !== "options" && !held?.isNamedBy(link);
  const log = await load(files, !awaited);
  if (!log) return;
  remember(log.summary.fingerprint, files);
  if (awaited) arrive(log, link);
  else if (screen.value.name === "log")
    openAt(log, log.names.hide(linkOnScreen(screen.value)).place);
  else pushLink(log.origin);
}

/** Closes the open log, and lets go of every one that this tab has kept. */
export function forgetLogs(): void {
  forgetAll();
  pushLink({ urls: [] });
  held?.engine.close();
  held = null;
}

/** With names, which hold in another reading of the log, where positions may not. */
export function linkOnScreen({ log, link }: { log: Log; link: Link }): Link {
  return log.names.reveal(link).place;
}

/** Opens a log at the place that a link names, even if the link was made for another log. */
export function openAt(log: Log, link: Link): void {
  // A link to the original says so until its place has been found in the copy.
  replaceLink({ ...link, ...log.origin, ...(log.isCopyOf(link) && { log: link.log }) });
}

/** Puts a log in the place of the open one, from which it differs by some files. */
export function openVersion(log: Log, place: Place): void {
  remember(log.summary.fingerprint, log.sources);
  held?.engine.close();
  held = log;
  pushLink(log.names.hide({ ...place, ...log.origin }).place);
}

/** Gives up on a load that is running or has failed, and returns to what was there before. */
export function dismiss(): void {
  const link = currentLink.value;
  const isCause =
    "futureVersion" in link ||
    ((link.urls.length > 0 || canRecall(link.log)) && !held?.isNamedBy(link));
  if (isCause) pushLink({ urls: [] });
  else follow();
}

function follow(): void {
  const link = currentLink.value;
  if (beginning && "urls" in link && link.urls.length === 0 && !link.log && !isBlank(link)) {
    screen.value = { name: "log", log: beginning, link };
    return;
  }
  stopLoading();
  if ("futureVersion" in link) {
    fail(
      `This link is in format ${link.futureVersion}, from a later version of tlview; this page ` +
        `reads format ${LINK_VERSION}. Reload to update the page, or open the log itself.`,
    );
  } else if (held?.isNamedBy(link)) screen.value = { name: "log", log: held, link };
  else if (link.log && canRecall(link.log)) void reopen(link.log, link);
  else if (link.urls.length > 0 && IS_OFFLINE) fail("This file works offline, so it opens no URL.");
  else if (link.urls.length > 0) void download(link);
  else if (isBlank(link)) screen.value = { name: "landing" };
  else if (held && link.log === undefined) openAt(held, link);
  else screen.value = { name: "landing", wanted: link };
}

async function reopen(fingerprint: string, link: Link): Promise<void> {
  screen.value = { name: "loading", progress: { name: "", bytes: 0, total: null } };
  const files = await recall(fingerprint);
  if (currentLink.value !== link || loading) return;
  if (files.length > 0) await openForLink(files, link);
  else follow();
}

async function openForLink(files: Source[], link: Link, isCarried = false): Promise<void> {
  const log = await load(files);
  if (!log) return;
  remember(log.summary.fingerprint, files, !isCarried);
  arrive(log, link);
}

async function download(link: Link): Promise<void> {
  try {
    const log = await load(withDistinctNames(link.urls.map(hostedSource)));
    if (log) arrive(log, link);
  } catch (error) {
    screen.value = { name: "failed", failure: toFailure(error) };
  }
}

function hostedSource(address: string): Source {
  const url = webUrl(address, document.baseURI);
  if (!url) {
    const message = `\`${address}\` is not an http or https address, so it was not opened.`;
    throw new EngineError({ kind: "input", message });
  }
  return {
    name: url.pathname.split("/").findLast(Boolean) ?? url.host,
    url: rawUrl(url).href,
    address,
  };
}

function arrive(log: Log, wanted: Link): void {
  if (wanted.log === undefined || log.isNamedBy(wanted)) {
    openAt(log, wanted);
    return;
  }
  if (!keptAs(wanted.log)) unmatched.value = { log, wanted };
  if (log.origin.urls.length > 0) replaceLink(log.origin);
  else pushLink(log.origin);
}

/** Null if the load failed, which the screen then says, or was overtaken. */
async function load(sources: Source[], showsBeginning = false): Promise<Log | null> {
  stopLoading();
  let engine = (loading = Engine.take());
  const reading = new Store<Progress>({ name: sources[0]?.name ?? "", bytes: 0, total: null });
  const show = (progress: Progress) => {
    reading.value = progress;
    if (loading === engine && !beginning) screen.value = { name: "loading", progress };
  };
  show(reading.value);
  try {
    const begun = showsBeginning ? await engine.begin(sources, show) : null;
    if (begun && "beginning" in begun) {
      if (begun.beginning) beginning = new Log(engine, begun.beginning, sources, reading);
      else engine.close();
      engine = loading = Engine.take();
      if (beginning) pushLink({ ...beginning.origin, view: "overview" });
    }
    const summary = begun && "whole" in begun ? begun.whole : await engine.load(sources, show);
    loading = null;
    stopLoading();
    held?.engine.close();
    return (held = new Log(engine, summary, sources));
  } catch (error) {
    if (loading !== engine) return null;
    if (beginning) replaceLink({ urls: [] });
    stopLoading();
    screen.value = { name: "failed", failure: toFailure(error) };
    return null;
  }
}

function stopLoading(): void {
  loading?.close();
  beginning?.engine.close();
  loading = beginning = null;
}

function fail(message: string): void {
  screen.value = { name: "failed", failure: { kind: "input", message } };
}
