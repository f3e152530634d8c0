import type { ServerCapabilities } from "vscode-languageserver";
import type { Session } from "../session";

export function serveGraph(_session: Session): ServerCapabilities {
  return {};
}
