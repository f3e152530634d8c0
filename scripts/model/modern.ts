/** Model-labelled modern prose: sentences of our own, and stand-off labels on real ones. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type LabelledSentence, parseMarkedSentence } from "../../server/src/core/corpus/sentence";
import { analyseForm, decline, guessGender, naturalise } from "../../server/src/core/grammar/declension";
import type { Entity } from "../../server/src/core/identity/catalogue";
import type { NameType } from "../../server/src/core/text/name-types";
import { toIast, toSounds } from "../../server/src/core/text/transliterate";
import type { Random } from "../../server/src/pipeline/generation/random";
import { bundledPath } from "../../server/src/support/bundled-path";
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

/** What may stand before and after a name, outside it. What follows takes the name's case. */
const TITLES: Partial<Record<NameType, string[]>> = {
  PER: words(`śrī śrī śrī śrīmat śrīyuta śrīmatī suśrī kumārī ḍākṭara prophesara ācārya paṇḍita svāmi santa guru sadguru mahātmā
    mahāmanā netājī saradāra bābā bābū maharṣi mahākavi rāṣṭrapati pradhānamantri mukhyamantri pūjya svargīya vīra śahīda
    kaipṭana karnala mejara padmaśrī bhārataratna lokamānya deśabandhu mahārāja maulānā ustāda bhaginī`),
};
const CLASSIFIERS: Partial<Record<NameType, string[]>> = {
  PER: words("varya varya varya mahodaya mahodaya mahābhāga mahāśaya mahodayā varyā mahābhāgā jī nāmaka sadṛśa"),
  LOC: words(`nagara nagara nagarī rājya rājya janapada maṇḍala grāma deśa kṣetra prānta sthāna sthala upakhaṇḍa pradeśa
    stha sthita vāsi nivāsi yātrā taṭa`),
  ORG: words("saṃsthā nāmaka sadṛśa sadasya"),
};
/** Nouns that make an institution of the place or person before them. */
const INSTITUTIONS = words(`viśvavidyālaya mahāvidyālaya vidyālaya vidyāpīṭha nagara-nigama nagarapālikā uccanyāyālaya
  akādamī phāuṇḍeśana ṭrasṭa nyāsa pratiṣṭhāna sevā-samiti cikitsālaya śodha-saṃsthāna sahakāri-saṅgha krīḍā-pariṣad
  vikāsa-prādhikaraṇa mahilā-maṇḍala sosāyaṭī klaba kaleja baiṅka rejimeṇṭa miśana`);

function words(list: string): string[] {
  return list.split(/\s+/);
}

/** Swaps a sentence's names for others in the same case, adds titles, and writes some of its hyphens as spaces. */
export function modernVarier(catalogue: Entity[]): (sentence: LabelledSentence, random: Random) => LabelledSentence {
  const anotherName = nameDrawer(catalogue);

  /** What stands in a name's place: the text before the new name, that name, and the text after it. */
  function replace(name: string, type: NameType, bare: boolean, random: Random): string[] | undefined {
    const other = random.chance(0.8) ? anotherName(type, random) : undefined;
    if (!other) return undefined;
    const title = TITLES[type] && random.chance(0.25) ? `${random.pick(TITLES[type])}-` : "";
    if (bare) return [title, other, ""];
    if (type === "LOC" && /(āt|taḥ)$/.test(name) && random.chance(0.6)) return ["", `${other}taḥ`, ""];
    const classifier = CLASSIFIERS[type] && random.chance(0.3) ? random.pick(CLASSIFIERS[type]) : undefined;
    const inflected = inflectLike(name, classifier ?? other, type);
    return inflected === undefined ? undefined : classifier ? [title, other, `-${inflected}`] : [title, inflected, ""];
  }

  return ({ text, names }, random) => {
    const loosely = random.chance(0.3);
    const respace = (piece: string): string => piece.replace(/-/g, () => (loosely && random.chance(0.6) ? " " : "-"));
    let varied = "";
    let read = 0;
    const placed = names.map(({ start, end, type }) => {
      const name = text.slice(start, end);
      const bare = /[-\p{L}]/u.test(text.charAt(end)) && !/[sśṣrcdy]$/.test(name);
      const [before, swapped, after] = replace(name, type, bare, random) ?? ["", name, ""];
      varied += respace(text.slice(read, start) + before);
      read = end;
      const from = varied.length;
      varied += respace(swapped === name ? name : swapped.replace(/ /g, () => (random.chance(0.5) ? "-" : " ")));
      const span = { start: from, end: varied.length, type };
      varied += respace(after);
      return span;
    });
    return { text: varied + respace(text.slice(read)), names: placed };
  };
}

/** Draws listed names, and coins others from their halves so that the model cannot learn them all by heart. */
function nameDrawer(catalogue: Entity[]): (type: NameType, random: Random) => string | undefined {
  const listed = readLabels("modern-names.tsv");
  const ofKind = (kind: string): string[] => listed.filter((row) => row.kind === kind).map(({ name }) => name);
  const [given, surnames, places, organisations] = ["given", "surname", "place", "organisation"].map(ofKind);
  const [people, regions, bodies] = ["PER", "LOC", "ORG"].map((type) =>
    catalogue
      .filter((entity) => entity.type === type && entity.id.startsWith("dbr:") && entity.name.length < 40)
      .map(({ name }) => name),
  );
  const syllables = (name: string): string[] => toSounds(name).split(/(?<=[aAiIuUfeEoO])/);
  const draw = (names: string[], random: Random): string => {
    if (random.chance(0.7)) return random.pick(names);
    return toIast([...syllables(random.pick(names)).slice(0, 2), ...syllables(random.pick(names)).slice(-2)].join(""));
  };
  const place = (random: Random): string => draw(random.chance(0.65) ? places : regions, random);
  const person = (random: Random): string => {
    if (random.chance(0.2)) return random.pick(people);
    if (random.chance(0.12)) return draw(surnames, random);
    return draw(given, random) + (random.chance(0.2) ? "" : `-${draw(surnames, random)}`);
  };
  return (type, random) => {
    // Modern prose names India more often than any other place, and the epic has taught that Bhārata is a man.
    if (type === "LOC") return random.chance(0.07) ? "bhārata" : place(random);
    if (type === "PER") return person(random);
    if (type === "MISC" || random.chance(0.25)) return undefined;
    if (random.chance(0.35)) return `${(random.chance(0.6) ? place : person)(random)}-${random.pick(INSTITUTIONS)}`;
    return random.pick(random.chance(0.7) ? organisations : bodies);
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
      const parts = other.split("-").map(toSounds);
      const stem = naturalise(parts.pop()!);
      return [...parts, decline(stem, guessGender(stem, type !== "PER"), like.case, "sg")].map(toIast).join("-");
    }
  }
  return undefined;
}
