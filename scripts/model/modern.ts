/** Model-labelled modern prose: sentences of our own, and stand-off labels on real ones. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type LabelledSentence, parseMarkedSentence } from "../../server/src/corpus/sentence";
import type { Entity } from "../../server/src/entities/catalogue";
import { analyseForm, decline, guessGender, naturalise } from "../../server/src/grammar/declension";
import type { Random } from "../../server/src/pipeline/generation/random";
import { bundledPath } from "../../server/src/recognition/model-folder";
import type { NameType } from "../../server/src/recognition/recogniser";
import { toIast, toSounds } from "../../server/src/text/transliterate";
import { readLabels } from "./tables";

export function writtenSentences(): LabelledSentence[] {
  const lines = readFileSync(bundledPath("scripts", "model", "labels", "modern-written.txt"), "utf8").split("\n");
  return lines.filter(Boolean).map((line) => parseMarkedSentence(line.replaceAll("`", "")));
}

export function realSentences(data: string): LabelledSentence[] {
  const files = new Map<string, string[]>();
  return readLabels("modern-real.tsv").map(({ file, line, names = "" }) => {
    if (!files.has(file)) files.set(file, readFileSync(join(data, "texts", file), "utf8").split("\n"));
    const spans = [...names.matchAll(/(\d+)-(\d+):(\w+)/g)];
    return {
      text: files.get(file)![Number(line) - 1],
      names: spans.map(([, start, end, type]) => ({ start: Number(start), end: Number(end), type: type as NameType })),
    };
  });
}

/** Swaps a sentence's names for others in the same case, and writes some of its hyphens as spaces. */
export function modernVarier(catalogue: Entity[]): (sentence: LabelledSentence, random: Random) => LabelledSentence {
  const listed = readLabels("modern-names.tsv");
  const ofKind = (kind: string): string[] => listed.filter((row) => row.kind === kind).map(({ name }) => name);
  const [given, surnames, places, organisations] = ["given", "surname", "place", "organisation"].map(ofKind);
  const [people, regions, bodies] = ["PER", "LOC", "ORG"].map((type) =>
    catalogue
      .filter((entity) => entity.type === type && entity.id.startsWith("dbr:") && entity.name.length < 40)
      .map(({ name }) => name),
  );

  function anotherName(type: NameType, random: Random): string | undefined {
    if (type === "LOC") return random.pick(random.chance(0.6) ? places : regions);
    if (type === "ORG")
      return random.chance(0.35) ? undefined : random.pick(random.chance(0.7) ? organisations : bodies);
    if (type === "MISC") return undefined;
    if (random.chance(0.25)) return random.pick(people);
    return random.pick(given) + (random.chance(0.25) ? "" : `-${random.pick(surnames)}`);
  }

  return ({ text, names }, random) => {
    const loosely = random.chance(0.3);
    const respace = (piece: string): string => piece.replace(/-/g, () => (loosely && random.chance(0.6) ? " " : "-"));
    let varied = "";
    let read = 0;
    const placed = names.map(({ start, end, type }) => {
      const name = text.slice(start, end);
      const other = random.chance(0.8) ? anotherName(type, random) : undefined;
      const bare = /[-\p{L}]/u.test(text.charAt(end)) && !/[sśṣrcdy]$/.test(name);
      const swapped = other && (bare ? other : inflectLike(name, other, type));
      varied += respace(text.slice(read, start));
      read = end;
      const from = varied.length;
      varied += respace(swapped?.replace(/ /g, () => (random.chance(0.5) ? "-" : " ")) ?? name);
      return { start: from, end: varied.length, type };
    });
    return { text: varied + respace(text.slice(read)), names: placed };
  };
}

/** `other` in the case of `name`, if that can be told from its ending. */
function inflectLike(name: string, other: string, type: NameType): string | undefined {
  const form = toSounds(name).replace(/M$/, "m");
  if (/[aAIiU]$/.test(form) && !/(sya|e[nR]a|Aya|[yv]A|[iu][nR]A)$/.test(form)) return other;
  for (const final of ["a", "A", "I", "i", "u"]) {
    for (let cut = 1; cut <= 5; cut++) {
      const like = analyseForm(form, form.slice(0, -cut) + final).find(
        (each) => each.number === "sg" && each.case !== "voc",
      );
      if (!like) continue;
      const words = other.split("-").map(toSounds);
      const stem = naturalise(words.pop()!);
      return [...words, decline(stem, guessGender(stem, type !== "PER"), like.case, "sg")].map(toIast).join("-");
    }
  }
  return undefined;
}
