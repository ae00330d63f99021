import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // The tests hand functions to the browser, so they use its globals too.
  {files: ["*.js"], languageOptions: {globals: {...globals.node, ...globals.browser}}},
  // The dashboard's files share one scope. tsc reads them together, and finds the names that none defines.
  {
    files: ["dashboard/*.js"],
    languageOptions: {sourceType: "script"},
    rules: {"no-undef": "off", "no-unused-vars": ["error", {vars: "local"}]},
  },
];
