// What this copy of the page can do, which depends on where it came from.

/** Written by `tlview html` or served by `tlview open`. It has no samples, and no public address. */
export const IS_STANDALONE = import.meta.env.MODE === "standalone";

const policy = document.querySelector<HTMLMetaElement>("meta[http-equiv]")?.content ?? "";

/** The file that `tlview html` writes forbids itself every request. */
export const IS_OFFLINE = !policy.includes("https:");

/** Set if the log that `tlview html` put in this file is a redacted copy. */
export const CARRIED_LEVEL =
  document.querySelector<HTMLElement>("[data-redacted]")?.dataset.redacted;

/** Where other people can open the viewer. A standalone page knows only if the binary was told. */
export function viewerAddress(): string | undefined {
  if (!IS_STANDALONE) return location.origin + location.pathname;
  const told = document.querySelector<HTMLElement>("[data-viewer]")?.dataset.viewer;
  return told ? decodeURIComponent(told) : undefined;
}

/** A rule's page in the manual, which is published with the site. */
export function addressOfRule(rule: string): string | undefined {
  const viewer = viewerAddress();
  return viewer?.replace(/\/?(index\.html)?$/, () => `/manual/reference/rules.html#${rule}`);
}
