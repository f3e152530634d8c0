import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { commands, window, workspace } from "vscode";
import { configure, extension, fileIn } from "./driver";

describe("Generating with an LLM", () => {
  const { showWarningMessage, showInputBox, showQuickPick } = window;
  const received: string[] = [];
  const asked: string[] = [];
  const server = createServer(({ url, headers }, response) => {
    received.push(`${url} ${headers.authorization}`);
    const choices = [{ message: { content: '{"sentence": "रामः वसति।", "names": []}' }, finish_reason: "stop" }];
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ choices }));
  });
  const address = (path: string) => `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`;
  const settings = {
    "pipeline.seeds.offline": true,
    "pipeline.generate.generator": "llm",
    "pipeline.generate.count": 10,
    "llm.model": "small",
  };

  /** The extension host shows no dialog in tests, so each is given the first of these buttons that it has. */
  async function generate(...buttons: string[]) {
    received.length = asked.length = 0;
    window.showWarningMessage = async (message: string, ...offered: unknown[]) => {
      asked.push(message);
      return buttons.find((button) => offered.includes(button));
    };
    await commands.executeCommand("namadipa.generateSentences");
  }

  before(async () => {
    await extension.activate();
    await once(server.listen(0, "127.0.0.1"), "listening");
    for (const [key, value] of Object.entries(settings)) await configure(key, value);
    await configure("llm.url", address("/first/"));
    window.showInputBox = async () => " secret ";
    await commands.executeCommand("namadipa.setApiKey");
    await commands.executeCommand("namadipa.gatherSeeds");
  });

  after(async () => {
    Object.assign(window, { showWarningMessage, showInputBox, showQuickPick });
    server.close();
    for (const key of [...Object.keys(settings), "llm.url"]) await configure(key, undefined);
    await workspace.fs.delete(fileIn(".namadipa/pipeline"), { recursive: true });
  });

  it("says where text goes and in how many requests, and sends nothing until both are agreed to", async () => {
    await generate();
    assert.deepEqual([asked, received], [[`Send text to ${address("/first")}?`], []]);
    await generate("Send");
    assert.match(asked[1], /will send 2 requests to small/);
    assert.deepEqual(received, []);
    await generate("Send Requests");
    assert.deepEqual([asked.length, received], [1, Array(2).fill("/first/chat/completions Bearer secret")]);
  });

  it("asks anew for another address, and keeps the key from it", async () => {
    await configure("llm.url", address("/second"));
    await generate("Send", "Send Requests");
    assert.deepEqual([asked.length, received], [2, Array(2).fill("/second/chat/completions undefined")]);
  });

  it("sends no key once it is removed", async () => {
    window.showQuickPick = (async (endpoints: string[]) =>
      endpoints.find((each) => each === address("/first"))) as never;
    await commands.executeCommand("namadipa.removeApiKey");
    await configure("llm.url", address("/first"));
    await configure("pipeline.generate.count", 15);
    await generate("Send Requests");
    assert.deepEqual(received, ["/first/chat/completions undefined"]);
  });
});
