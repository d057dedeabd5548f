import js from "@eslint/js";
import globals from "globals";

const page = "internal/server/page/**/*.js";

export default [
  {
    files: [page, "eslint.config.js"],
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
  { files: [page], languageOptions: { globals: globals.browser } },
];
