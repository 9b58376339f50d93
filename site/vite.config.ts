import { defineConfig } from "vite";

export default defineConfig({
  base: "./", // The site is served under whatever path its host gives it.
  appType: "mpa", // A missing file is a 404, as on a static host.
  build: { outDir: "../build/site", emptyOutDir: true, modulePreload: { polyfill: false } },
  worker: { format: "es" },
  preview: { host: "127.0.0.1" },
});
