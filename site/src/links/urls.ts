/** Null unless `text` is an http or https address, the only kinds that we fetch or link to. */
export function webUrl(text: string, base?: string): URL | null {
  try {
    const url = new URL(text, base);
    return url.protocol === "http:" || url.protocol === "https:" ? url : null;
  } catch {
    return null;
  }
}

// Each matches host and path. People copy the address of the page that shows a file.
const RAW_FORMS: [page: RegExp, raw: string][] = [
  [
    /^(?:www\.)?github\.com\/([^/]+\/[^/]+)\/(?:blob|raw)\/(.+)$/,
    "raw.githubusercontent.com/$1/$2",
  ],
  [
    /^gist\.github\.com\/([^/]+\/[0-9a-f]+)\/([0-9a-f]{40})$/,
    "gist.githubusercontent.com/$1/raw/$2",
  ],
  [/^gist\.github\.com\/([^/]+\/[0-9a-f]+\/raw.*)$/, "gist.githubusercontent.com/$1"],
  [
    /^(?:huggingface|hf)\.co\/((?:datasets\/|spaces\/)?[^/]+(?:\/[^/]+)?)\/blob\/(.+)$/,
    "huggingface.co/$1/resolve/$2",
  ],
];

/**
 * The address of the file itself, given that of a GitHub, gist or Hugging Face page for it. A whole
 * gist is left alone, as only GitHub's API can list its files.
 */
export function rawUrl(url: URL): URL {
  const address = url.host + url.pathname;
  const form = RAW_FORMS.find(([page]) => page.test(address));
  return form ? new URL(`https://${address.replace(...form)}`) : url;
}
