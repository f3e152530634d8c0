import { commands, type Disposable, type ExtensionContext, window } from "vscode";
import { Decorations } from "./decorations";
import { HighlightedDocuments } from "./highlighted-documents";
import { asText } from "./notice";
import { causeOf, Server } from "./server";
import { showStatusBar } from "./status-bar";

/** What a command throws is shown to the user, so it says what to do. */
export type Command = (context: Context, ...args: never[]) => Promise<unknown>;

/** A group of commands, with the views and listeners that go with them. */
export interface Feature {
  /** By their ids in the manifest. */
  commands: Record<string, Command>;
  /** Called once, on activation. It must start no work, and hands what it creates to `context.own`. */
  start?(context: Context): void;
}

/** The parts of the running extension, and the one owner of their clean-up. */
export class Context {
  private readonly owned: Disposable[] = [];
  readonly highlighted: HighlightedDocuments;
  readonly server: Server;
  readonly decorations: Decorations;

  constructor(
    readonly extension: ExtensionContext,
    features: Feature[],
  ) {
    this.highlighted = this.own(new HighlightedDocuments(extension.globalState));
    this.server = this.own(new Server(extension.asAbsolutePath("dist/server.js"), this.highlighted));
    this.decorations = this.own(new Decorations(this.server, this.highlighted));
    this.own(showStatusBar(this.server, this.highlighted));
    for (const [id, command] of features.flatMap((feature) => Object.entries(feature.commands))) {
      this.own(commands.registerCommand(id, (...args) => this.run(command, args as never[])));
    }
    for (const feature of features) feature.start?.(this);
    this.highlighted.start();
  }

  own<Part extends Disposable>(part: Part): Part {
    this.owned.push(part);
    return part;
  }

  async dispose(): Promise<void> {
    await Promise.all(this.owned.toReversed().map((part) => part.dispose()));
  }

  private async run(command: Command, args: never[]): Promise<unknown> {
    try {
      return await command(this, ...args);
    } catch (error) {
      void window.showErrorMessage(asText(causeOf(error as Error)));
      return undefined;
    }
  }
}
