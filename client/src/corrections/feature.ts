import type { Feature } from "../context";

export const CORRECTIONS: Feature = { commands: {} };
