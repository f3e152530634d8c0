import "./prepare-process";
import { createConnection } from "vscode-languageserver/node";
import { serve } from "./server";

// The library takes the transport from the arguments: --stdio or --node-ipc.
serve(createConnection());
