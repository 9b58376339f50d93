/** The copy is made once the page has all that it needs for a first log. */
const DELAY_MS = 2000;

/** Has the browser keep the site for use without a network. Where it will not, all else works. */
export function keepOfflineCopy(): void {
  if (!("serviceWorker" in navigator)) return;
  navigator.serviceWorker.controller?.postMessage(import.meta.url);
  setTimeout(() => {
    navigator.serviceWorker.register("service-worker.js").catch(() => undefined);
  }, DELAY_MS);
}
