import { expect, test } from "vitest";
import { runsAgainst } from "./word-diff.ts";

test.each([
  ["/home/ada/net.py", "/home/user_1/net.py", "/home/[ada]/net.py"],
  ["/srv/acme/ml/net.py", "/dir_1/net.py", "/[srv/acme/ml]/net.py"],
  ["größe = 3", "name_1 = 3", "[größe] = 3"],
  ["same", "same", "same"],
  ["gone", "", "[gone]"],
])("%s against %s", (text, other, marked) => {
  const runs = runsAgainst(text, other);
  expect(runs.map((run) => (run.differs ? `[${run.text}]` : run.text)).join("")).toBe(marked);
});
