import type { IncomingHttpHeaders, RequestListener } from "node:http";
import { expect, test } from "./harness.ts";
import { BREAK_REASON, GRAPH_BREAKS, packedLog, plainLog } from "./logs.ts";

const CORS = { "Access-Control-Allow-Origin": "*" };

for (const [form, headers, body] of [
  ["plain", {}, plainLog],
  ["gzipped", {}, packedLog],
  ["gzipped in transit", { "Content-Encoding": "gzip" }, packedLog],
] as const) {
  test(`a hosted log opens with one anonymous GET: ${form}`, async ({ context, viewer, serve }) => {
    const requests: [string | undefined, IncomingHttpHeaders][] = [];
    const host = await serve((request, response) => {
      requests.push([request.method, request.headers]);
      response.writeHead(200, { ...CORS, ...headers }).end(body);
    });
    await context.addCookies([{ name: "login", value: "secret", url: host }]);

    await viewer.visit(`#url=${host}/trace.log.gz&artifact=${BREAK_REASON}`);
    await expect(viewer.text).toContainText("Graph break in user code");
    expect(requests.map(([method, { cookie, referer }]) => [method, cookie, referer])).toEqual([
      ["GET", undefined, undefined],
    ]);
  });
}

const REFUSALS: [why: string, listener: RequestListener][] = [
  ["status 404", (_, response) => response.writeHead(404, CORS).end()],
  ["CORS", (_, response) => response.writeHead(200).end(packedLog)],
  ["sign in", (_, response) => response.writeHead(200, CORS).end("<!DOCTYPE html><p>Welcome")],
];

for (const [why, listener] of REFUSALS) {
  test(`a refusal is explained, and a download can be dropped: ${why}`, async ({
    page,
    viewer,
    serve,
  }) => {
    const url = `${await serve(listener)}/trace.log`;
    await viewer.visit(`#url=${url}&artifact=${BREAK_REASON}`);
    await viewer.reaches("error");
    await expect(page.getByRole("alert")).toContainText(why);
    await expect(page.getByRole("link", { name: /Download/ })).toHaveAttribute("href", url);

    await viewer.drop(GRAPH_BREAKS);
    await expect(viewer.text).toContainText("Graph break in user code");
  });
}

test("only http and https addresses are fetched", async ({ page, viewer }) => {
  await viewer.visit("#url=data:text/plain,log");
  await expect(page.getByRole("alert")).toContainText("not an http or https address");
});

test("cancelling hangs up on the host and leaves the page usable", async ({
  page,
  viewer,
  serve,
}) => {
  let connected = false;
  const host = await serve((_, response) => {
    connected = true;
    response.on("close", () => (connected = false));
    response.writeHead(200, CORS).write(plainLog);
  });
  await viewer.visit();
  await page.getByLabel("URL of a log").fill(`${host}/endless.log`);
  await page.keyboard.press("Enter");
  await viewer.reaches("loading");
  await expect.poll(() => connected).toBe(true);

  await page.getByRole("button", { name: "Cancel" }).click();
  await viewer.reaches("empty");
  await expect.poll(() => connected).toBe(false);
  await viewer.choose(GRAPH_BREAKS);
  await viewer.reaches("ready");
});
