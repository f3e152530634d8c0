import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import which from "which";
import { freePort, startProgram } from "./loopback";

/** For `describe.skipIf`. In CI a missing program is a failure, not a reason to skip. */
export const lacksVirtuoso = !process.env.CI && !which.sync("virtuoso-t", { nothrow: true });

/** Serves Turtle from the server that DBpedia runs, which like DBpedia's cuts results at `mostRows`. */
export async function startVirtuoso(turtle: string, mostRows: number) {
  const folder = await mkdtemp(join(tmpdir(), "namadipa-virtuoso-"));
  const [sqlPort, httpPort] = [await freePort(), await freePort()];
  const settings = `[Database]
DatabaseFile = graph.db
[Parameters]
ServerPort = 127.0.0.1:${sqlPort}
DisableUnixSocket = 1
DirsAllowed = .
NumberOfBuffers = 10000
[HTTPServer]
ServerPort = 127.0.0.1:${httpPort}
ServerThreads = 4
[SPARQL]
ResultSetMaxRows = ${mostRows}
`;
  await writeFile(join(folder, "virtuoso.ini"), settings);
  await writeFile(join(folder, "graph.ttl"), turtle);
  const url = `http://127.0.0.1:${httpPort}/sparql`;
  const args = ["+foreground", "+configfile", "virtuoso.ini"];
  const stopServer = await startProgram(await which("virtuoso-t"), args, url, folder);
  const stop = () => stopServer().then(() => rm(folder, { recursive: true }));
  try {
    const load = "exec=DB.DBA.TTLP(file_to_string_output('graph.ttl'), '', 'http://dbpedia.org');";
    const { stderr } = await promisify(execFile)("isql-vt", [`127.0.0.1:${sqlPort}`, "dba", "dba", load]);
    if (stderr.includes("Error")) throw new Error(stderr);
  } catch (failure) {
    await stop();
    throw failure;
  }
  return { url, stop };
}
