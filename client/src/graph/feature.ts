import type { Feature } from "../context";

export const GRAPH: Feature = { commands: {} };
