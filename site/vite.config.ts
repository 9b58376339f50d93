import { defineConfig, mergeConfig, type UserConfig } from "vite";
import { manual } from "./manual.ts";
import { notices } from "./notices.ts";
import { offline } from "./offline.ts";
import { singleFile } from "./single-file.ts";

const COMMON: UserConfig = {
  base: "./", // The site is served under whatever path its host gives it.
  appType: "mpa", // A missing file is a 404, as on a static host.
  build: {
    outDir: "../build/site",
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    cssCodeSplit: false, // The order of rules must not depend on which view was opened first.
  },
  // Emscripten's loader imports "module" only under Node.
  worker: { format: "es", rolldownOptions: { external: ["module"] } },
  preview: { host: "127.0.0.1" },
};

const HOSTED: UserConfig = { plugins: [notices(), manual(), offline()] };

/** The same page as one file with no sample, which the native binary embeds. */
const STANDALONE: UserConfig = {
  publicDir: false,
  plugins: [singleFile()],
  resolve: { alias: [{ find: /\?worker$/, replacement: "?worker&inline" }] },
  build: {
    outDir: "../build/standalone",
    assetsInlineLimit: () => true,
    chunkSizeWarningLimit: Infinity,
    reportCompressedSize: false,
    rolldownOptions: { output: { codeSplitting: false } },
  },
  // Chromium starts no module worker for a page that was opened from disk.
  worker: { format: "iife" },
};

export default defineConfig(({ mode }) =>
  mergeConfig(COMMON, mode === "standalone" ? STANDALONE : HOSTED),
);
