import { expect, test } from "vitest";
import { indentJson } from "./indent-json.ts";

test("JSON is laid out as JSON.stringify would, whatever its strings hold", () => {
  const written = String.raw`{"a": [1, {"b": "x, \"[y]\" \\"}], "c": {}, "d": []}`;
  expect(indentJson(written)).toBe(JSON.stringify(JSON.parse(written), null, 2));
});

test("values stay as written, even in JSON that was cut off", () => {
  expect(indentJson('[1798171636879000123, NaN, "a, b')).toBe(
    '[\n  1798171636879000123,\n  NaN,\n  "a, b',
  );
});
