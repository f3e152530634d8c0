/** What is done before the server's other modules are loaded. */
import { setFlagsFromString } from "node:v8";
import { startThreadAhead } from "../workspace/analyses/thread";

/** Collecting garbage sooner would only delay the first names. */
const STARTING_MS = 2_000;

startThreadAhead();

// By default V8 lets the heap grow to four times what is live, and seldom compacts it: a gigabyte for an epic.
setTimeout(() => {
  setFlagsFromString("--heap-growing-percent=20");
  setFlagsFromString("--optimize-for-size");
}, STARTING_MS).unref();
