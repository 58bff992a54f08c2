// Lints the page, and refuses what the browsers in package.json's `browserslist` lack.

import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import { defineConfig } from "eslint/config";
import globals from "globals";

export default defineConfig([
  {
    files: ["service/**/*.js"],
    extends: [
      js.configs.recommended,
      compat.configs["flat/recommended"],
      esX.configs["flat/restrict-to-es2022"],
    ],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
      // Safari 15.4 differs from ES2022 in these.
      "es-x/no-array-prototype-findlast-findlastindex": "off",
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      // The plugin cannot tell an array from anything else unless it is told to assume one.
      "es-x/no-array-prototype-toreversed": ["error", { aggressive: true }],
      "es-x/no-array-prototype-tosorted": ["error", { aggressive: true }],
      "es-x/no-array-prototype-tospliced": ["error", { aggressive: true }],
      "es-x/no-array-prototype-with": ["error", { aggressive: true }],
    },
  },
  {
    files: ["service/**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/no-invalid-at-rules": "error",
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
      "no-restricted-syntax": [
        "error",
        { selector: "FeatureRange", message: "Safari 15 needs min-width or max-width." },
        { selector: "Raw[value=/light-dark\\(/]", message: "See theme.css for Safari 15's way." },
      ],
      "css/use-baseline": [
        "error",
        // The page is whole where these are missing or partial.
        {
          available: 2022,
          allowProperties: [
            ...["outline", "overflow-anchor", "paint-order", "resize"],
            ...["scrollbar-width", "text-wrap"],
          ],
          allowPropertyValues: { "break-after": ["avoid"], "font-family": ["ui-monospace"] },
          allowSelectors: ["marker"],
        },
      ],
    },
  },
]);
