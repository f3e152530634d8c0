import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  at: number;
}

/** A server for faults, closed when the test ends. The script gets each request and its number, from 0. */
export async function scriptedServer(script: (response: ServerResponse, request: Received, number: number) => unknown) {
  const requests: Received[] = [];
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming).catch(() => undefined);
    if (body === undefined) return;
    const request = { path: incoming.url!, headers: incoming.headers, body, at: Date.now() };
    await script(response, request, requests.push(request) - 1);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}

export function sendJson(response: ServerResponse, body: unknown, status = 200, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

export function sendCompletion(response: ServerResponse, message: object, finish_reason = "stop") {
  sendJson(response, { choices: [{ index: 0, message: { role: "assistant", ...message }, finish_reason }] });
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Starts a real server, waits until `readyUrl` answers, and returns the function that stops it. */
export async function startProgram(program: string, args: string[], readyUrl: string, cwd?: string) {
  const child = spawn(program, args, { cwd, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.on("data", (data) => (log += data));
  const closed = once(child, "close");
  const stop = async () => {
    child.kill("SIGKILL");
    await closed;
  };
  for (const deadline = Date.now() + 100_000; child.exitCode === null && Date.now() < deadline; await sleep(200)) {
    if ((await fetch(readyUrl).catch(() => undefined))?.ok) return stop;
  }
  await stop();
  throw new Error(`${program} did not start:\n${log.slice(-2000)}`);
}
