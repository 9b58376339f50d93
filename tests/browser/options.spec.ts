import { expect, test } from "./harness.ts";
import { GRAPH_BREAKS } from "./logs.ts";

test("the options guide builds and checks a setting, with or without a log", async ({
  page,
  viewer,
}) => {
  const setting = page.getByRole("textbox", { name: "TORCH_LOGS=" });
  const python = page.getByRole("group", { name: "Or in Python" });
  await viewer.visit();
  await page.getByRole("link", { name: /TORCH_LOGS options/ }).click();
  await page.getByRole("button", { name: "Why is it recompiling?" }).click();
  await expect(python).toContainText("set_logs(recompiles=True)");
  await page.getByRole("checkbox", { name: "Turn on loop_tiling" }).click();
  await expect(page).toHaveURL(/filter=recompiles,loop_tiling/);
  await page.reload();
  await expect(python).toContainText('recompiles=True, modules={"loop_tiling": True}');

  await setting.fill("+dynamo,recompile");
  await expect(python).toBeHidden();
  await page.getByRole("button", { name: /^Correct to/ }).click();
  await expect(setting).toHaveValue("+dynamo,recompiles");

  await viewer.choose(GRAPH_BREAKS);
  await expect(page).toHaveTitle(/^Overview/);
  await viewer.visit("#v=1&view=options&item=recompiles");
  await expect(viewer.detail).toContainText('TORCH_LOGS="recompiles" python');
  await expect(viewer.detail).toContainText("Recompiling function energy");
  await expect(page.getByRole("link", { name: "Log options" })).toHaveAttribute(
    "aria-current",
    "page",
  );
});
