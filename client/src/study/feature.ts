import type { Feature } from "../context";

export const STUDY: Feature = { commands: {} };
