import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "out/"] },
  js.configs.recommended,
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "bench/**", "tools/**"], languageOptions: { globals: globals.node } },
];
