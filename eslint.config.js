import js from "@eslint/js";
import globals from "globals";

const page = "internal/server/page/**/*.js";
const site = "internal/export/site/**/*.js";
const bindings = "bindings/**/*.js";

export default [
  { ignores: ["**/wasm_exec.js"] },
  {
    files: [page, site, bindings, "eslint.config.js"],
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "max-len": ["error", { code: 140 }],
      "no-var": "error",
      "prefer-const": "error",
      // A user's text stays text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: [page, site], languageOptions: { globals: globals.browser } },
  { files: [bindings], languageOptions: { globals: { ...globals.browser, ...globals.nodeBuiltin } } },
];
