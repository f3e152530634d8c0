import type { ServerCapabilities } from "vscode-languageserver";
import type { Session } from "../session";

export function serveCorrections(_session: Session): ServerCapabilities {
  return {};
}
