import { expect, test } from "vitest";
import { scratchFolder } from "../scratch-folder";
import { namadipa } from "./namadipa";

const CORPUS = {
  "train.jsonl":
    '{"tokens":["rāma","candraḥ","kāśīm","eti।"],"ner_tags":[1,2,5,0]}\n{"tokens":["kuravaḥ","ca"],"ner_tags":[3,0]}\n',
  "validation.conll": "sītā B-PER\nca O\n",
  "rejects.jsonl": "not a corpus",
};

test("a folder's splits are counted, with tokens as the corpus cuts them", async () => {
  const { stdout } = await namadipa("stats", scratchFolder(CORPUS)(), "--json");
  expect(JSON.parse(stdout)).toEqual({
    sentences: 3,
    splits: { train: 2, validation: 1 },
    uniqueTokens: 7,
    tokens: 8,
    averageSentenceLength: 8 / 3,
    entities: { PER: 2, LOC: 1, ORG: 1, MISC: 0 },
    totalEntities: 4,
  });
});

test("the tables have the paper's rows", async () => {
  const { stdout } = await namadipa("stats", scratchFolder(CORPUS)());
  expect(stdout).toMatch(/Train Split +2\nValidation Split +1\n[^]*Average Sentence Length +2\.67\n/);
  expect(stdout).toMatch(/Person \(PER\) +2\n[^]*Total Entities +4\n$/);
});

test("a folder with no corpus, or with two files for a split, is refused", async () => {
  expect((await namadipa("stats", scratchFolder()())).stderr).toContain("has no train.jsonl");
  const twice = scratchFolder({ ...CORPUS, "train.conll": "ca O" });
  expect((await namadipa("stats", twice())).stderr).toContain("more than one file for a split");
});
