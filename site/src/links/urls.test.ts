import { expect, test } from "vitest";
import { rawUrl, webUrl } from "./urls.ts";

const REVISION = "0123456789abcdef0123456789abcdef01234567";

test.each([
  ["github.com/o/r/blob/main/a/b.log?plain=1#L3", "raw.githubusercontent.com/o/r/main/a/b.log"],
  ["github.com/o/r/raw/refs/heads/x/b.log", "raw.githubusercontent.com/o/r/refs/heads/x/b.log"],
  [`gist.github.com/u/ab12/${REVISION}`, `gist.githubusercontent.com/u/ab12/raw/${REVISION}`],
  ["gist.github.com/u/ab12/raw/b.log", "gist.githubusercontent.com/u/ab12/raw/b.log"],
  ["huggingface.co/o/m/blob/main/b.log", "huggingface.co/o/m/resolve/main/b.log"],
  [
    "hf.co/datasets/o/d/blob/main/blob/b.log",
    "huggingface.co/datasets/o/d/resolve/main/blob/b.log",
  ],
])("the page %s stands for %s", (page, raw) => {
  expect(rawUrl(new URL(`https://${page}`)).href).toBe(`https://${raw}`);
});

test.each([
  "https://github.com/user-attachments/files/1/b.log",
  "https://gist.github.com/u/ab12#file-b-log",
  "https://github.com.example.test/o/r/blob/main/b.log",
  "http://example.test:8000/b.log?signature=a%2Bb",
])("%s is left alone", (address) => {
  expect(rawUrl(new URL(address)).href).toBe(address);
});

test.each(["javascript:alert(1)", "data:text/plain,x", "file:///b.log", "b.log"])(
  "%s is not a web address",
  (text) => {
    expect(webUrl(text)).toBeNull();
  },
);

test("a relative address is taken from its base", () => {
  expect(webUrl("samples/b.log", "https://a.test/v/#x")?.href).toBe(
    "https://a.test/v/samples/b.log",
  );
});
