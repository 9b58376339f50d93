import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["site/**/*.test.ts", "tests/{firefox,mcp,parity}/*.test.ts"] },
});
