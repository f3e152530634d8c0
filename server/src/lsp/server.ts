import { type Connection, TextDocumentSyncKind } from "vscode-languageserver";
import { NamesRequest } from "../protocol";
import { serveCorrections } from "./corrections/serve";
import { serveCuda } from "./cuda";
import { serveExports } from "./exports/serve";
import { serveFormats } from "./formats/serve";
import { serveKinship } from "./graph/kinship";
import { serveGraph } from "./graph/serve";
import { hover } from "./hover";
import { names } from "./names";
import { serveNavigation } from "./navigation/serve";
import { servePipeline } from "./pipeline/serve";
import { serveRegister } from "./register/serve";
import { LEGEND, semanticTokens } from "./semantic-tokens";
import { Session } from "./session";
import { serveStudy } from "./study/serve";
import { serveTextSettings } from "./text-settings";

/** Each wires the messages of one feature, and returns the standard capabilities that it adds. */
const FEATURES = [
  serveCorrections,
  serveCuda,
  serveExports,
  serveFormats,
  serveGraph,
  serveKinship,
  serveNavigation,
  servePipeline,
  serveRegister,
  serveStudy,
  serveTextSettings,
];

/** Wires each message to its handler, and listens. */
export function serve(connection: Connection): void {
  const session = new Session(connection);
  const added = FEATURES.map((serveFeature) => serveFeature(session)).reduce((all, each) => ({ ...all, ...each }));

  connection.onInitialize((params) => {
    session.initialize(params);
    return {
      serverInfo: { name: "namadipa" },
      capabilities: {
        ...added,
        // Declared here, or the library would register for it later and not survive a refusal.
        workspace: { ...added.workspace, workspaceFolders: { supported: true, changeNotifications: true } },
        textDocumentSync: { openClose: true, save: true, change: TextDocumentSyncKind.Incremental },
        hoverProvider: true,
        semanticTokensProvider: session.clientDrawsNames ? undefined : { legend: LEGEND, full: true, range: true },
      },
    };
  });
  connection.onInitialized(() => session.start());
  connection.onShutdown(() => session.model.close());
  connection.onDidChangeConfiguration(({ settings }) => session.configure(settings));

  connection.onHover((params, token) => hover(session, params, token));
  connection.languages.semanticTokens.on((params, token) => semanticTokens(session, params, token));
  connection.languages.semanticTokens.onRange((params, token) => semanticTokens(session, params, token));
  connection.onRequest(NamesRequest, (params, token) => names(session, params, token));

  session.documents.listen(connection);
  connection.listen();
}
