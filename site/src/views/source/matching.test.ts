import { expect, test } from "vitest";
import { bestMatch } from "./matching.ts";

const OWN = "/home/user/project/models/utils.py";
const LIBRARY = "/env/site-packages/timm/utils.py";

function match(path: string, ...names: string[]): string | undefined {
  const supplied = names.map((name) => ({ name }));
  return bestMatch(path, [OWN, LIBRARY], supplied)?.name;
}

test("the longest common suffix wins", () => {
  expect(match(OWN, "copy/models/utils.py", "copy/data/utils.py")).toBe("copy/models/utils.py");
});

test("a name is compared whole", () => {
  expect(match(OWN, "models/my_utils.py")).toBeUndefined();
});

test("a file that fits another path better is left to it", () => {
  expect(match(LIBRARY, "copy/models/utils.py")).toBeUndefined();
});

test("of equal fits the latest wins, so a second drop corrects the first", () => {
  expect(match(OWN, "old/utils.py", "new/utils.py")).toBe("new/utils.py");
});

test("a log from Windows matches too", () => {
  expect(match("C:\\project\\train.py", "project/train.py")).toBe("project/train.py");
});
