export { type Editor, startEditor } from "./editor";
export { canRunInBrowser } from "./programs";
export { packageExtension } from "./vsix";
