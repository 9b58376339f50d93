// The examples of docs/reference/python.md in a real JupyterLab, which TLVIEW_JUPYTER names.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";

const ROOT = join(import.meta.dirname, "../..");
const JUPYTER = process.env.TLVIEW_JUPYTER ?? "";

function notebookOfExamples(): string {
  const manual = readFileSync(join(ROOT, "docs/reference/python.md"), "utf8");
  const sources = [...manual.matchAll(/^```python\n(.*?)^```/gms)].map((block) => block[1]);
  sources.push('test_any_batch_size_takes_two_compiles()\nprint("The test", "passed")');
  const cells = sources.map((source, index) => ({
    id: `cell${String(index)}`,
    cell_type: "code",
    source,
    metadata: {},
    outputs: [],
    execution_count: null,
  }));
  const kernelspec = { name: "python3", display_name: "Python 3" };
  return JSON.stringify({ cells, metadata: { kernelspec }, nbformat: 4, nbformat_minor: 5 });
}

test("the examples run in JupyterLab, and show their findings untrusted @exhaustive", async ({
  page,
}, info) => {
  test.skip(!JUPYTER, "TLVIEW_JUPYTER is not set");
  test.setTimeout(300_000);
  const folder = info.outputPath("work");
  const state = info.outputPath("state");
  mkdirSync(state, { recursive: true });
  cpSync(join(ROOT, "tests/fixtures/trace/2.14/recompiles"), join(folder, "trace"), {
    recursive: true,
  });
  writeFileSync(join(folder, "examples.ipynb"), notebookOfExamples());
  const settings = [
    "--no-browser",
    "--ip=127.0.0.1",
    "--port=0",
    "--expose-app-in-browser",
    "--LabApp.news_url=",
    "--LabApp.extension_manager=readonly",
    ...(process.getuid?.() === 0 ? ["--allow-root"] : []),
  ];
  const env = {
    ...process.env,
    HOME: state,
    JUPYTER_RUNTIME_DIR: state,
    PYTHONPATH: join(ROOT, "python"),
    TLVIEW_BINARY: join(ROOT, "build/native/tlview"),
  };
  const server = spawn(JUPYTER, settings, { cwd: folder, env, stdio: "ignore" });
  try {
    const about = () => readdirSync(state).find((name) => /^jpserver-\d+\.json$/.test(name));
    await expect.poll(about, { timeout: 60_000 }).toBeTruthy();
    const { url, token } = JSON.parse(readFileSync(join(state, about() ?? ""), "utf8")) as {
      url: string;
      token: string;
    };
    await page.setViewportSize({ width: 1400, height: 4000 });
    await page.goto(`${url}lab/tree/examples.ipynb?token=${token}`);
    await expect(page.getByText("| Idle")).toBeVisible({ timeout: 60_000 });
    await page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')");
    await expect(page.getByText("The test passed")).toBeVisible({ timeout: 200_000 });
    const viewer = page.frameLocator("iframe.tlview").frameLocator("iframe");
    await expect(viewer.getByText("if x.sum() > 0:").first()).toBeVisible();
    await expect(page.getByText("Trust this notebook")).toBeHidden();
    await page.screenshot({ path: info.outputPath("trusted.png") });

    // A notebook that was changed elsewhere has lost its signature.
    await page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => 0)");
    const saved = readFileSync(join(folder, "examples.ipynb"), "utf8");
    writeFileSync(join(folder, "received.ipynb"), saved.replace("cell0", "first"));
    await page.goto(`${url}lab/workspaces/other/tree/received.ipynb`);
    await expect(page.getByText("Trust this notebook")).toBeVisible();
    await expect(page.getByText("Cell In[2], line 6 in scale")).toBeVisible();
    await page.screenshot({ path: info.outputPath("untrusted.png") });
  } finally {
    server.kill();
    await once(server, "exit");
  }
});
