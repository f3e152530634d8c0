import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const SOURCE = ["client/src/**/*.ts", "server/src/**/*.ts", "scripts/**/*.ts"];
const CORE = ["text", "recognition", "entities", "corpus", "pipeline", "study", "llm"];

export default defineConfig(
  { ignores: ["dist", ".cache", ".venv", ".vscode-test"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: SOURCE,
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: CORE.map((folder) => `server/src/${folder}/**`),
    rules: {
      "no-console": "error",
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              group: ["vscode", "vscode-language*", "commander", "**/lsp/*", "**/cli/*"],
              message: "The core knows neither VS Code, LSP nor the terminal.",
            },
          ],
        },
      ],
    },
  },
);
