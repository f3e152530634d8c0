import type { Seed } from "../../seed";
import { BUDDHIST, CLASSICAL_WITHOUT_NAMES, INSCRIPTIONAL, KAVYA, SCHOLARLY } from "./classical";
import { EPIC, PURANIC } from "./epic";
import { ADMINISTRATIVE, BIOGRAPHY, MODERN_WITHOUT_NAMES, NEWS } from "./modern";

export interface FrameGroup {
  /** With a frame's place in the group, its id. So add new frames at the end. */
  name: string;
  period: Seed["period"];
  /** Its share of the sentences, in hundredths. */
  weight: number;
  frames: string[];
}

export const FRAME_GROUPS: FrameGroup[] = [
  { name: "epic", period: "classical", weight: 22, frames: EPIC },
  { name: "puranic", period: "classical", weight: 8, frames: PURANIC },
  { name: "kavya", period: "classical", weight: 8, frames: KAVYA },
  { name: "inscriptional", period: "classical", weight: 4, frames: INSCRIPTIONAL },
  { name: "buddhist", period: "classical", weight: 4, frames: BUDDHIST },
  { name: "scholarly", period: "classical", weight: 3, frames: SCHOLARLY },
  { name: "classical-plain", period: "classical", weight: 7, frames: CLASSICAL_WITHOUT_NAMES },
  { name: "news", period: "modern", weight: 18, frames: NEWS },
  { name: "biography", period: "modern", weight: 14, frames: BIOGRAPHY },
  { name: "administrative", period: "modern", weight: 7, frames: ADMINISTRATIVE },
  { name: "modern-plain", period: "modern", weight: 5, frames: MODERN_WITHOUT_NAMES },
];
