import type { Feature } from "../context";
import { transliterateSelection } from "./transliterate";

export const FORMATS: Feature = { commands: { "namadipa.transliterateSelection": transliterateSelection } };
