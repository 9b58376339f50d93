import { describe, expect, test } from "vitest";
import { fragmentFromLink, type Link, linkFromFragment } from "./link.ts";

const ARTIFACT = "0_0_0/dynamo_graph_break_reason_0.txt";

describe("a link survives the trip through the address bar", () => {
  test.each<[string, Link]>([
    ["#", { urls: [] }],
    ["#v=1&log=ab12&view=breaks&item=3", { urls: [], log: "ab12", view: "breaks", item: "3" }],
    [
      `#v=1&log=ab12&artifact=${ARTIFACT}&lines=12-20`,
      { urls: [], log: "ab12", artifact: ARTIFACT, lines: { first: 12, last: 20 } },
    ],
    ["#v=1&lines=7", { urls: [], lines: { first: 7, last: 7 } }],
    [
      "#v=1&url=https://a.test/0.log%3Fx%3D1%26y%3D2&url=https://a.test/1%2520.log",
      { urls: ["https://a.test/0.log?x=1&y=2", "https://a.test/1%20.log"] },
    ],
    [
      "#v=1&process=rank_1&compile=%210/1/0&filter=a+%2B+f%28%23%C3%A9%29",
      { urls: [], process: "rank_1", compile: "!0/1/0", filter: "a + f(#é)" },
    ],
  ])("%s", (fragment, link) => {
    expect(fragmentFromLink(link)).toBe(fragment);
    expect(linkFromFragment(fragment)).toEqual(link);
  });
});

describe("links written by hand", () => {
  test.each<[string, Link]>([
    ["", { urls: [] }],
    ["#url=https://a.test/x.log", { urls: ["https://a.test/x.log"] }],
    [
      `#url=https%3A%2F%2Fa.test&artifact=${ARTIFACT}`,
      { urls: ["https://a.test"], artifact: ARTIFACT },
    ],
    [`#${ARTIFACT}`, { urls: [], artifact: ARTIFACT }],
    [`#${ARTIFACT}&lines=9-3`, { urls: [], artifact: ARTIFACT, lines: { first: 3, last: 9 } }],
    ["#view=breaks&lines=0&filter=&unknown=1", { urls: [], view: "breaks" }],
    ["#filter=100%", { urls: [], filter: "100%" }],
  ])("%s", (fragment, link) => {
    expect(linkFromFragment(fragment)).toEqual(link);
  });
});

test("a link from a later version is not guessed at", () => {
  expect(linkFromFragment("#v=2&url=https://a.test/x.log")).toEqual({ futureVersion: "2" });
});
