// The log that `tlview html` or `tlview open` put in this page. core/cli/browser/markup.h writes it.
import type { Source } from "../engine/protocol.ts";

/** Empty on the hosted site. The markup goes once it is read, as it is larger than the log. */
export function takeCarriedFiles(): Source[] {
  return [...document.querySelectorAll<HTMLElement>("[data-file]")].map((element) => {
    element.remove();
    const { file = "", url } = element.dataset;
    const name = decodedName(file);
    if (url) return { name, url: new URL(url, location.href).href };
    return { name, file: new Blob([...element.children].map(bytesOf)) };
  });
}

/** Unlike decodeURIComponent, this accepts a name that is not UTF-8. */
function decodedName(encoded: string): string {
  return new URLSearchParams(`name=${encoded}`).get("name") ?? "";
}

function bytesOf({ textContent }: Element): Uint8Array<ArrayBuffer> {
  const characters = atob(textContent);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}
