// For the package, the page and their tests. It is run from the project's root.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  {ignores: ["**/dist/", "client/web/src/structs.ts"]},
  js.configs.recommended,
  ...typescript.configs.recommended,
  // Tests hand functions to the browser, so they use its globals too.
  {files: ["**/*.js"], languageOptions: {globals: {...globals.node, ...globals.browser}}},
  {files: ["tests/npm/*.js"], languageOptions: {globals: {zeno: "readonly", client: "writable"}}},
  {
    files: ["client/web/src/*.ts"],
    languageOptions: {parserOptions: {projectService: true}},
    rules: {"@typescript-eslint/no-floating-promises": "error", "@typescript-eslint/no-misused-promises": "error"},
  },
];
