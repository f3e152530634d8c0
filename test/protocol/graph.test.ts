import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { WorkDoneProgress } from "vscode-languageserver-protocol";
import { scratchFolder } from "../scratch-folder";
import { GRAPH_FILES, scriptedLlm } from "../study/graph-fixtures";
import { startServer } from "./client";

const TEXT = "tataḥ provāca yudhiṣṭhiraḥ |\ntato jagāma bhīmasenaḥ ||\n";

async function serve() {
  const pathOf = scratchFolder({
    ...GRAPH_FILES,
    "a.txt": TEXT,
    "q.tsv": "QUESTION\tANSWER\nkaḥ provāca?\tyudhiṣṭhiraḥ",
  });
  const uriOf = (name = "") => pathToFileURL(pathOf(name)).href;
  const server = await startServer({ rootUri: uriOf(), initializationOptions: { device: "cpu", drawsNames: true } });
  const send = (method: string, params: object) =>
    server.connection.sendRequest<Record<string, never>>(`namadipa/${method}`, { folder: uriOf(), ...params });
  return { send, server, uriOf, document: await server.open(TEXT, "sanskrit", uriOf("a.txt")) };
}

test("a hover has the user's relations, as text, and the name's company; without an LLM the graph gives facts", async () => {
  const { send, uriOf, document } = await serve();
  await send("graph/import", { files: [uriOf("kula/nodes.csv"), uriOf("kula/edges.csv")] });
  const node = await send("graph/nodeAt", {
    textDocument: { uri: document.uri },
    position: { line: 0, character: 18 },
  });
  const to = { id: "name:x", name: "[x](command:x)", label: "" };
  await send("graph/changeRelation", { relation: { from: node, type: "wrote", to } });
  expect((await send("graph/neighbourhood", { node })).edges).toMatchObject([{ type: "WROTE" }, { count: 1 }]);
  await expect
    .poll(async () => (await document.hover("yudhi"))!.contents.value, { timeout: 20_000 })
    .toMatch(/yudhiṣṭhira wrote \\\[x\\\][^]*occurs with bhīma/);
  const { answer, paths } = await send("graph/ask", { question: "rāmasya pitā kaḥ?" });
  expect([answer, paths[0]]).toMatchObject([undefined, { text: "दशरथ is father of राम" }]);
});

test("a retry is reported, and when the LLM fails the graph's facts still come", async () => {
  const { send, server, uriOf } = await serve();
  await send("graph/import", { files: [uriOf("kula/nodes.csv"), uriOf("kula/edges.csv")] });
  const messages = [];
  server.connection.onProgress(WorkDoneProgress.type, "asking", ({ message }) => void messages.push(message));
  const llm = { settings: { ...(await scriptedLlm(() => 503)).settings, retries: 1 } };
  const { answer, llmProblem, paths } = await send("graph/ask", {
    question: "rāmasya pitā kaḥ?",
    llm,
    workDoneToken: "asking",
  });
  expect([answer, llmProblem, paths[0]]).toMatchObject([
    undefined,
    expect.stringContaining("503"),
    { text: "दशरथ is father of राम" },
  ]);
  expect(messages).toContainEqual(expect.stringMatching(/503.*Trying again/));
});

test("a hover says so while the graph is still being read", async () => {
  const { uriOf, document } = await serve();
  const hover = async () => (await document.hover("yudhi"))!.contents.value;
  await expect.poll(hover, { timeout: 20_000 }).toMatch(/^(?![^]*still loading)[^]*occurs with/);
  // Reading a pipe waits until it is written to.
  const relations = fileURLToPath(uriOf(".namadipa/relations.jsonl"));
  mkdirSync(dirname(relations), { recursive: true });
  execFileSync("mkfifo", [relations]);
  await expect.poll(hover, { timeout: 20_000 }).toMatch(/occurs with[^]*Relations are still loading/);
});

test("an accepted suggestion becomes a name and keeps its tag, a rejected one does not come back", async () => {
  const { send, uriOf, document } = await serve();
  const { settings, prompts } = await scriptedLlm(() => `{"VAC": ["provāca"], "DEVA": ["jagāma"]}`);
  const source = { uri: document.uri, text: TEXT };
  const ask = () => send("secondOpinion", { ...source, llm: { settings }, tags: ["VAC=LOC", "DEVA"] });
  const announced = await send("secondOpinion/count", source);
  expect(prompts).toEqual([]);
  const { suggestions } = await ask();
  expect(prompts).toHaveLength(announced);
  await send("secondOpinion/decide", { ...source, suggestions: [suggestions[0]], verdict: "accept" });
  await send("secondOpinion/decide", { ...source, suggestions: [suggestions[1]], verdict: "reject" });
  expect(await document.names()).toContain("provāca|LOC");
  expect((await send("secondOpinion/accepted", source)).names).toMatchObject([{ text: "provāca", tag: "VAC" }]);
  expect(await ask()).toMatchObject({ suggestions: [], decided: 2 });

  const run = {
    task: "questions",
    files: [uriOf("q.tsv")],
    output: uriOf("out"),
    context: "passages",
    llm: { settings },
  };
  expect((await send("evaluateLlm", run)).report).toContain("Exact match");
  expect(prompts.at(-1)).toContain("[1] tataḥ provāca");
});
