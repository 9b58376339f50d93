// Keeps a whole release of the site, and never a log of the user's. A page names its files by their
// content, so it cannot be given another release's; its own are kept for as long as it may be open.
import type { Release } from "./release.ts";

declare const self: ServiceWorkerGlobalScope;
/** site/offline.ts puts it in front. */
declare const RELEASE: Release;

const { scope } = self.registration;
/** Other projects on the same host have their caches beside ours. */
const CACHE_PREFIX = `tlview ${scope} `;
const CACHE = CACHE_PREFIX + RELEASE.id;
const PAGE = "index.html";
const PATIENCE_MS = 3000;

self.addEventListener("install", (event) => event.waitUntil(storeRelease()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

// A page that has just opened sends the address of its script.
self.addEventListener("message", (event) => {
  if (pathOf(String(event.data)) in RELEASE.files) event.waitUntil(dropOtherReleases());
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = pathOf(request.url);
  if (path === "" || path === PAGE) event.respondWith(newestPage());
  else if (path.startsWith("assets/")) event.respondWith(asset(request));
  else if (path.startsWith("samples/") || path in RELEASE.files) event.respondWith(newest(request));
});

function pathOf(url: string): string {
  return url.slice(scope.length).replace(/[?#].*/, "");
}

/** Stores nothing if the host, halfway through an update, has any file of another release. */
async function storeRelease(): Promise<void> {
  const requests = Object.entries(RELEASE.files).map(
    ([path, integrity]) =>
      new Request(path, { integrity, cache: path.startsWith("assets/") ? "default" : "no-cache" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
  await self.skipWaiting();
}

async function dropOtherReleases(): Promise<void> {
  const windows = await self.clients.matchAll({ type: "window" });
  if (windows.length > 1 || self.registration.installing || self.registration.waiting) return;
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

async function newestPage(): Promise<Response> {
  const fetched = fetch(scope, { cache: "no-cache" });
  const tooSlow = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const prompt = await Promise.race([fetched.catch(() => undefined), tooSlow]);
  if (prompt?.ok) return prompt;
  return (await caches.match(PAGE, { cacheName: CACHE })) ?? fetched;
}

async function asset(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

async function newest(request: Request): Promise<Response> {
  const cache = await caches.open(CACHE);
  try {
    const response = await fetch(request);
    if (response.ok) cache.put(request, response.clone()).catch(() => undefined);
    return response;
  } catch {
    return (await cache.match(request, { ignoreVary: true })) ?? Response.error();
  }
}
