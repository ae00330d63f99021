import {defineConfig} from "vite";

export default defineConfig({
  base: "./",
  resolve: {alias: {"zeno-client": "/../src/index.ts"}},
  build: {
    target: "es2022",
    assetsInlineLimit: 0, // the page's policy allows no data: addresses
    modulePreload: false,
    chunkSizeWarningLimit: 800,
    // With fixed names, a game puts its own module in the place of zeno.wasm.
    rollupOptions: {output: {entryFileNames: "page.js", assetFileNames: "[name][extname]"}},
  },
});
