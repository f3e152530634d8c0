import { isDeepStrictEqual } from "node:util";
import {
  type ClientCapabilities,
  type Connection,
  DidChangeConfigurationNotification,
  type InitializeParams,
  MessageType,
  ShowMessageNotification,
  TextDocuments,
} from "vscode-languageserver";
import { URI } from "vscode-uri";
import { ModelSlot } from "./model-slot";
import { OpenDocument } from "./open-document";
import {
  type InitializationOptions,
  type ModelStatus,
  ModelStatusNotification,
  NamesChangedNotification,
  SETTINGS_SECTION,
} from "./protocol";
import { DEFAULT_SETTINGS, modelChoice, readSettings } from "./settings";

/** What the server holds for its one client: settings, open documents and the model. */
export class Session {
  readonly documents = new TextDocuments<OpenDocument>({
    create: (uri, languageId, version, text) => new OpenDocument(uri, languageId, version, text),
    update: (document, changes, version) => document.update(changes, version),
  });
  readonly model = new ModelSlot((status) => this.announce(status));
  settings = DEFAULT_SETTINGS;
  capabilities: ClientCapabilities = {};
  /** Settles once the latest settings are read, so that no request is answered under older ones. */
  configured = Promise.resolve();
  private options: InitializationOptions = {};
  private root?: string;

  constructor(readonly connection: Connection) {
    this.documents.onDidClose(({ document }) => document.close());
  }

  get clientDrawsNames(): boolean {
    return this.options.drawsNames === true;
  }

  initialize({ capabilities, initializationOptions, workspaceFolders, rootUri }: InitializeParams): void {
    this.capabilities = capabilities;
    this.options = initializationOptions ?? {};
    const root = workspaceFolders?.[0]?.uri ?? rootUri;
    this.root = root ? URI.parse(root).fsPath : undefined;
  }

  start(): void {
    if (this.capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) {
      this.inBackground(
        this.connection.client.register(DidChangeConfigurationNotification.type, { section: SETTINGS_SECTION }),
      );
    }
    this.configure();
  }

  /** Reads the settings anew: from the client where it can be asked, otherwise from those that it `pushed`. */
  configure(pushed?: Record<string, unknown> | null): void {
    this.configured = this.configured.then(async () => {
      const given: unknown = this.capabilities.workspace?.configuration
        ? await this.connection.workspace.getConfiguration(SETTINGS_SECTION).catch(() => undefined)
        : pushed?.[SETTINGS_SECTION];
      const { settings, problems } = readSettings([this.options, given]);
      for (const problem of problems) this.show(MessageType.Warning, problem);
      const changed = !isDeepStrictEqual(settings, this.settings);
      this.settings = settings;
      this.model.choose(modelChoice(settings, this.root));
      if (changed) this.namesChanged();
    });
  }

  /** Has the client ask again for the names that it shows. */
  namesChanged(): void {
    if (this.clientDrawsNames) {
      this.inBackground(this.connection.sendNotification(NamesChangedNotification));
    } else if (this.capabilities.workspace?.semanticTokens?.refreshSupport) {
      this.inBackground(this.connection.languages.semanticTokens.refresh());
    }
  }

  private announce(status: ModelStatus): void {
    if (this.clientDrawsNames) this.inBackground(this.connection.sendNotification(ModelStatusNotification, status));
    if (status.problem) this.show(MessageType.Error, status.problem);
    if (!status.loading) this.namesChanged();
  }

  private show(type: MessageType, message: string): void {
    this.inBackground(this.connection.sendNotification(ShowMessageNotification.type, { type, message }));
  }

  /** A client that refuses a message must not bring the server down. */
  private inBackground(message: Promise<unknown>): void {
    message.catch((error: Error) => this.connection.console.warn(error.message));
  }
}
