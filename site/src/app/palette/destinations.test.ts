import { expect, test } from "vitest";
import { type Destination, ranked } from "./destinations.ts";

const ALL = ["10/1", "0/10", "rank_1/0/1", "my_forward", "forward_hook", "forward"].map(
  (name): Destination => ({ kind: "Compile", name, note: "", place: {} }),
);
const namesFor = (typed: string) => ranked(ALL, typed, 3).map(({ name }) => name);

test("a whole name comes before a beginning, and that before a part", () => {
  expect(namesFor("Forward")).toEqual(["forward", "forward_hook", "my_forward", "Forward"]);
});

test("an id can be pasted as PyTorch prints it", () => {
  expect(namesFor("[0/1_2]")).toEqual(["rank_1/0/1", "0/10", "10/1", "[0/1_2]"]);
});
