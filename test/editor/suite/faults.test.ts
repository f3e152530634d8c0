import assert from "node:assert/strict";
import type { ChildProcess } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { commands } from "vscode";
import { append, closeEditors, eventually, extension, namesIn, openFile } from "./driver";

describe("a server that is killed", () => {
  const started: ChildProcess[] = [];
  const note = (message) => void started.push(message.process);
  const running = () => started.find((each) => each.spawnargs[1]?.endsWith("server.js") && each.connected);

  async function kill() {
    await eventually(() => assert.ok(running()));
    const server = running()!;
    server.kill("SIGKILL");
    await once(server, "exit");
  }

  before(async () => {
    subscribe("child_process", note);
    await extension.activate();
    await commands.executeCommand("namadipa.restartServer");
  });
  after(() => unsubscribe("child_process", note));
  afterEach(closeEditors);

  it("while tagging comes back by itself, with the unsaved text and the corrections", async () => {
    const editor = await openFile("killed.txt", "tataḥ provāca yudhiṣṭhiraḥ |\n");
    await eventually(() => assert.deepEqual(namesIn(editor), ["yudhiṣṭhiraḥ|PER"]));
    const range = { start: { line: 0, character: 15 }, end: { line: 0, character: 15 } };
    assert.ok(await commands.executeCommand("namadipa.rejectName", { range }));
    await append(editor, "evam uktaṃ ");
    await kill();
    await append(editor, "dhanañjayena |");
    await eventually(() => assert.deepEqual(namesIn(editor), ["dhanañjayena|PER"]));
  });

  it("again and again stays down, says so, and can be restarted", async () => {
    const editor = await openFile("killed-often.txt", "tataḥ provāca yudhiṣṭhiraḥ |\n");
    for (let kills = 1; kills < 5; kills++) {
      await eventually(() => assert.ok(running() && extension.exports.modelStatus()!.inUse));
      await kill();
    }
    await eventually(() => assert.match(extension.exports.modelStatus()!.problem!, /Restart Server/));
    await append(editor, "evam uktaṃ dhanañjayena |");
    assert.equal(running(), undefined);
    await commands.executeCommand("namadipa.restartServer");
    await eventually(() => assert.deepEqual(namesIn(editor), ["yudhiṣṭhiraḥ|PER", "dhanañjayena|PER"]));
  });
});
