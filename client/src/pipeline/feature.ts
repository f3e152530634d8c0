import type { Feature } from "../context";

export const PIPELINE: Feature = { commands: {} };
