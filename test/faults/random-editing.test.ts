/** `docs/corrections.md` says how to make a longer run. */
import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { RandomProject } from "../corrections/random-project";
import type { Tally } from "../corrections/referee";
import { scratchFolder } from "../scratch-folder";

const STEPS = Number(process.env.EDITING_STEPS ?? 10_000);
const FIRST_SEED = Number(process.env.EDITING_SEED ?? 1);
const STEPS_OF_A_PROJECT = 50;
const SLOWEST_STEP_MS = 100;

test(
  "through random edits, moves, undos, saves, renames and merges, each correction is on its words or reported",
  { timeout: STEPS * SLOWEST_STEP_MS },
  async () => {
    const pathOf = scratchFolder();
    const tally: Tally = {
      steps: 0,
      corrections: 0,
      distinct: 0,
      ambiguousPlaced: 0,
      ambiguousOrphaned: 0,
      replacedByCopy: 0,
    };
    const failures: string[] = [];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + STEPS / STEPS_OF_A_PROJECT; seed++) {
      const project = new RandomProject(pathOf(String(seed)), seed);
      try {
        for (let step = 0; step < STEPS_OF_A_PROJECT; step++) await project.step(tally);
      } catch (error) {
        failures.push(`Seed ${seed}: ${(error as Error).message} Its steps:\n${project.log.join("\n")}`);
      }
      rmSync(pathOf(String(seed)), { recursive: true });
    }
    if (process.env.EDITING_STEPS) console.info(tally);
    expect(failures).toEqual([]);
    expect(tally.distinct).toBeGreaterThan(tally.corrections);
    expect(tally.ambiguousOrphaned / tally.ambiguousPlaced).toBeLessThan(0.1);
  },
);
