import { expect, test } from "./harness.ts";
import { fixtureFiles } from "./logs.ts";

const TRAINING = fixtureFiles("2.14/train_inductor");

test("choosing a kernel or a line lights what is related in every pane", async ({
  page,
  viewer,
}) => {
  const log = fixtureFiles("2.14/provenance");
  const pane = (name: string) => page.getByRole("region", { name, exact: true });
  const lit = (name: string) => pane(name).locator(".linked-line, [data-marked=true]");
  await viewer.open(log, "#view=provenance");

  await page.getByRole("option", { name: /cpp_fused_mul_relu/ }).click();
  await expect(lit("Source")).toHaveText([/hidden = self.first/, /gated = hidden/]);
  await expect(lit("Post-grad graph")).toHaveText([/relu:/, /sigmoid:/, /mul:/]);
  await expect(lit("Generated code")).toHaveText([/cpp_fused_mul_relu_sigmoid_0\(buf1\)/]);

  await pane("Pre-grad graph").locator(".cm-line", { hasText: "linear_1:" }).click();
  await viewer.reopen(log);
  await expect(lit("Post-grad graph")).toHaveText([/permute_1:/, /addmm_1:/]);
  await expect(lit("Generated code")).toHaveText([/extern_kernels.addmm\(arg4_1/]);
  await expect(page.getByRole("listbox").getByRole("option", { selected: true })).toContainText(
    ":3",
  );
});

test("without a node map, the backward pass still lists its kernels", async ({ page, viewer }) => {
  await viewer.open(TRAINING, "#0_0_0/inductor_output_code_1.txt");
  await viewer.detail.getByRole("link", { name: "Provenance" }).click();
  await expect(viewer.detail).toContainText("INDUCTOR_PROVENANCE=1");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveCount(6);
});

test("a graph folds by module, and is linked both ways to its text", async ({ page, viewer }) => {
  const drawing = page.getByRole("img", { name: /^The graph/ });
  const facts = page.getByRole("region", { name: "Selected node" });
  await viewer.open(TRAINING, "#0_0_0/aot_forward_graph_0.txt");
  await page.getByRole("link", { name: "Draw" }).click();

  await page.getByRole("button", { name: "Fold all", exact: true }).click();
  await drawing.locator("rect.module", { hasText: "hidden" }).click();
  await drawing.locator("rect", { hasText: "aten.addmm" }).click();
  await expect(page.locator(".linked-line")).toContainText("addmm:");
  await expect(facts).toContainText("hidden.bias");
  await expect(page).toHaveURL(/item=@/);
  const atAddmm = page.url();

  await page.locator(".cm-line", { hasText: "rsqrt:" }).click();
  await expect(page.locator(".linked-line")).toContainText("rsqrt:");
  await expect(page).not.toHaveURL(atAddmm); // the address follows a moment later
  await viewer.reopen(TRAINING);
  await expect(drawing.locator("[data-selected]")).toContainText("aten.rsqrt");

  await page.getByRole("searchbox").fill("head addmm");
  await page.keyboard.press("Enter");
  await expect(facts.getByRole("heading")).toHaveText("addmm_1");
  await expect(drawing.locator("[data-selected]")).toBeInViewport();

  await drawing.hover();
  await page.mouse.wheel(0, -90_000);
  await expect(drawing.locator("[data-selected]")).not.toBeInViewport();
  const top = (await drawing.locator("svg").getAttribute("viewBox"))?.split(" ")[1];
  expect(Number(top), "the drawing cannot be scrolled out of reach").toBeGreaterThan(-1000);
});
