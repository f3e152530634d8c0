import type { ServerCapabilities } from "vscode-languageserver";
import type { Session } from "../session";

export function serveStudy(_session: Session): ServerCapabilities {
  return {};
}
