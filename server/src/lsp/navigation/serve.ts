import type { ServerCapabilities } from "vscode-languageserver";
import type { Session } from "../session";

export function serveNavigation(_session: Session): ServerCapabilities {
  return {};
}
