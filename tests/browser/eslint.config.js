// Run from the repository's root, so that it covers the pages' scripts too.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["src/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "id-denylist": ["error", "it"],
      "no-void": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "VariableDeclarator[id.type='ArrayPattern'][init.type='ArrayExpression'], " +
            "AssignmentExpression[left.type='ArrayPattern'][right.type='ArrayExpression']",
          message: "One statement does one thing.",
        },
      ],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Players' words go in as text, never as markup.",
        })),
      ],
    },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
