import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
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
  return { send, uriOf, document: await server.open(TEXT, "sanskrit", uriOf("a.txt")) };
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

test("an accepted suggestion becomes a name and keeps its tag, a rejected one does not come back", async () => {
  const { send, uriOf, document } = await serve();
  const { settings, prompts } = await scriptedLlm(() => `{"VAC": ["provāca"], "DEVA": ["jagāma"]}`);
  const source = { uri: document.uri, text: TEXT };
  const ask = () => send("secondOpinion", { ...source, llm: { settings }, tags: ["VAC=LOC", "DEVA"] });
  const { suggestions } = await ask();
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
