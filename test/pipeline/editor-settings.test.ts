import { expect, test } from "vitest";
import { capabilities, contributes } from "../../package.json";
import { LlmSettings } from "../../server/src/llm/settings";
import { parsePipelineSettings } from "../../server/src/pipeline/stages/settings";

const { properties } = contributes.configuration;
const llm = { url: "http://127.0.0.1/v1", model: "small" };

test("the editor's defaults are the command line's", () => {
  const defaults = { llm: LlmSettings.parse(llm), pipeline: parsePipelineSettings({ generate: { llm } }) };
  const editorsOwn = /\.(folder|python|generator|url|model|promptLanguage)$/;
  const names = Object.keys(properties).filter(
    (name) => /^namadipa\.(llm|pipeline)\./.test(name) && !editorsOwn.test(name),
  );
  expect(names.length).toBeGreaterThan(20);
  for (const name of names) {
    const value = name
      .split(".")
      .slice(1)
      .reduce((section, key) => section[key], defaults);
    expect({ value: value ?? null }, name).toMatchObject({ value: properties[name].default });
  }
});

test("an untrusted workspace chooses no endpoint, interpreter or model", () => {
  const choosing = Object.keys(properties).filter((name) => /\.(url|endpoint|python|model|base)$/.test(name));
  expect(choosing.length).toBeGreaterThanOrEqual(6);
  expect(capabilities.untrustedWorkspaces.restrictedConfigurations).toEqual(expect.arrayContaining(choosing));
});
