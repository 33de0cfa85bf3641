import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["web/page/**", "tests/**"], languageOptions: { globals: globals.browser } },
  { files: ["web/runtime/**"], languageOptions: { globals: globals.node } },
];
