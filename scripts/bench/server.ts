/** The built server in a process of its own, as an editor runs it. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection, type MessageConnection } from "vscode-languageserver/node";
import { EntitiesRequest } from "../../server/src/protocol";
import { bundledPath } from "../../server/src/support/bundled-path";
import type { Bench } from "./figure";

export interface Server {
  connection: MessageConnection;
  /** Waits until the workspace is indexed, and gives the number of its mentions. */
  indexed(): Promise<number>;
  /** Resident memory, as `ps` gives it. */
  megabytes(): number;
  stop(): Promise<void>;
}

export async function startServer({ device, scratch }: Bench, workspace: string): Promise<Server> {
  // Node.js takes a fifth of a second to load extra certificates, which few users have and this run does not need.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NAMADIPA_CACHE: join(scratch, "cache") };
  const child = spawn(process.execPath, [bundledPath("dist", "server.js"), "--stdio"], {
    stdio: ["pipe", "pipe", "inherit"],
    env,
  });
  const connection = createMessageConnection(child.stdout, child.stdin);
  connection.listen();
  const [rootUri, initializationOptions] = [pathToFileURL(workspace).href, { device, drawsNames: true }];
  await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri,
    capabilities: {},
    initializationOptions,
  });
  await connection.sendNotification("initialized", {});
  return {
    connection,
    async indexed() {
      const { entities } = await connection.sendRequest(EntitiesRequest, { complete: true });
      return entities.reduce((sum, { count }) => sum + count, 0);
    },
    megabytes: () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)], { encoding: "utf8" })) / 1024,
    async stop() {
      await connection.sendRequest("shutdown");
      await Promise.all([once(child, "exit"), connection.sendNotification("exit")]);
      connection.dispose();
    },
  };
}
