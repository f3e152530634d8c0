import type { Feature } from "../context";

export const NAVIGATION: Feature = { commands: {} };
