import { setFlagsFromString } from "node:v8";
import { createConnection } from "vscode-languageserver/node";
import { serve } from "./server";

// By default V8 lets the heap grow to four times what is live before it collects: a gigabyte for an epic.
setFlagsFromString("--heap-growing-percent=20");

// The library takes the transport from the arguments: --stdio or --node-ipc.
serve(createConnection());
