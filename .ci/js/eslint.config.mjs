// @ts-check
import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    // The page's scripts share one scope. Each names what it takes from the others, and what it gives them.
    files: ["**/*.js"],
    languageOptions: { sourceType: "script", globals: { document: "readonly" } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
