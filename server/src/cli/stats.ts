import type { Command } from "commander";
import { type CorpusStatistics, measureCorpus } from "../corpus/statistics";
import { print } from "./terminal";

export function addStatsCommand(program: Command): void {
  program
    .command("stats")
    .description("count a corpus's sentences, tokens and names, as in the Naamah paper's Tables 1 and 2")
    .argument("<path...>", "corpus files, or a folder with train.jsonl and validation.jsonl")
    .option("--json", "print one JSON object")
    .action(async (paths: string[], { json }: { json?: boolean }) => {
      const statistics = await measureCorpus(paths);
      print(json ? JSON.stringify(statistics) + "\n" : toTables(statistics));
    });
}

function toTables(statistics: CorpusStatistics): string {
  const { splits, entities } = statistics;
  const core = toTable("Statistic", "Value", {
    "Total Sentences": statistics.sentences,
    "Train Split": splits.train,
    "Validation Split": splits.validation,
    "Test Split": splits.test,
    "Unique Tokens": statistics.uniqueTokens,
    "Total Tokens": statistics.tokens,
    "Average Sentence Length": statistics.averageSentenceLength.toFixed(2),
  });
  const distribution = toTable("Entity Class", "Count", {
    "Person (PER)": entities.PER,
    "Location (LOC)": entities.LOC,
    "Organization (ORG)": entities.ORG,
    "Other (MISC)": entities.MISC || undefined,
    "Total Entities": statistics.totalEntities,
  });
  return `${core}\n${distribution}`;
}

function toTable(heading: string, unit: string, rows: Record<string, number | string | undefined>): string {
  return Object.entries({ [heading]: unit, ...rows })
    .map(([label, value]) =>
      value === undefined ? "" : `${label.padEnd(24)}${value.toLocaleString("en-US").padStart(12)}\n`,
    )
    .join("");
}
