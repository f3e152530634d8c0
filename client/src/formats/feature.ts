import type { Feature } from "../context";

export const FORMATS: Feature = { commands: {} };
