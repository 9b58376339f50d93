import { expect, test } from "./harness.ts";
import { profiled } from "./logs.ts";

test("a profile ranks the findings, divides a step and compares with eager", async ({
  page,
  viewer,
}) => {
  await viewer.open(profiled("broadcast"));
  const first = page.locator(".findings > li").first();
  await expect(first).toContainText("is fused into a broadcast");
  await expect(first.locator(".cost")).toContainText("a step");

  await viewer.follow("generated kernel");
  await expect(page.getByRole("row", { name: /^Compiled graphs/ })).toContainText(/9\d%/);
  const kernel = page.getByRole("row", { name: /cpp_fused.*digamma.* generated/ });
  await expect(kernel).toContainText("planted: broadcast");

  await viewer.pick("Compare with another log", profiled("broadcast_eager", ["profile.json.gz"]));
  await expect(page.getByRole("alert")).toContainText("Do not compile this");

  await kernel.getByRole("link", { name: /profiled\.py/ }).click();
  await expect(page.locator(".annotation", { hasText: "digamma" })).toContainText("of a step");
});

test("a profile alone has regions and kernels", async ({ page, viewer }) => {
  await viewer.open(profiled("sorting", ["profile.json.gz"]), "#view=runtime");
  await expect(page.getByRole("row", { name: /^aten::sort/ })).toContainText("fallback to ATen");
  await expect(page.getByRole("row", { name: /^\[0\/0\]/ })).toBeVisible();
});
