import { defineConfig } from "vite";

export default defineConfig({
  base: "./", // The site is served under whatever path its host gives it.
  appType: "mpa", // A missing file is a 404, as on a static host.
  build: { outDir: "../build/site", emptyOutDir: true, modulePreload: { polyfill: false } },
  // Emscripten's loader imports "module" only under Node.
  worker: { format: "es", rolldownOptions: { external: ["module"] } },
  preview: { host: "127.0.0.1" },
});
