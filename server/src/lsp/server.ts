import { type Connection, TextDocumentSyncKind } from "vscode-languageserver";
import { exportFormats, exportSources } from "./export";
import { hover } from "./hover";
import { names } from "./names";
import { ExportFormatsRequest, ExportRequest, NamesRequest } from "./protocol";
import { LEGEND, semanticTokens } from "./semantic-tokens";
import { Session } from "./session";

/** Wires each message to its handler, and listens. */
export function serve(connection: Connection): void {
  const session = new Session(connection);

  connection.onInitialize((params) => {
    session.initialize(params);
    return {
      serverInfo: { name: "namadipa" },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
        hoverProvider: true,
        semanticTokensProvider: session.clientDrawsNames ? undefined : { legend: LEGEND, full: true, range: true },
      },
    };
  });
  connection.onInitialized(() => session.start());
  connection.onDidChangeConfiguration(({ settings }) => session.configure(settings));

  connection.onHover((params, token) => hover(session, params, token));
  connection.languages.semanticTokens.on((params, token) => semanticTokens(session, params, token));
  connection.languages.semanticTokens.onRange((params, token) => semanticTokens(session, params, token));
  connection.onRequest(NamesRequest, (params, token) => names(session, params, token));
  connection.onRequest(ExportFormatsRequest, exportFormats);
  connection.onRequest(ExportRequest, (params, token) => exportSources(session, params, token));

  session.documents.listen(connection);
  connection.listen();
}
