import { contextsOf, type RenderingTable, soundByRule, spellingUnits } from "../../server/src/pipeline/seeds/rendering";

export interface WordPair {
  latin: string;
  sounds: string;
}

/** An entry must put this many more words right than it puts wrong. */
const LEAST_GAIN = 2;

/** Learns, context by context from the narrowest, where the pairs overrule what the table so far would say. */
export function learnRenderingTable(pairs: readonly WordPair[]): RenderingTable {
  const examples = pairs.flatMap(({ latin, sounds }) => {
    const units = spellingUnits(latin);
    return (align(units, sounds) ?? []).map((wanted, at) => ({
      wanted,
      given: soundByRule(units, at),
      contexts: contextsOf(units, at),
    }));
  });
  const table: RenderingTable = {};
  for (let level = 0; level < examples[0].contexts.length; level++) {
    for (const [context, group] of groupBy(examples, ({ contexts }) => contexts[level])) {
      const candidates = [...groupBy(group, ({ wanted }) => wanted)];
      const [sounds, { length: right }] = candidates.sort((a, b) => b[1].length - a[1].length)[0];
      if (right - group.filter(({ given, wanted }) => given === wanted).length >= LEAST_GAIN) table[context] ??= sounds;
      for (const example of group) example.given = table[context] ?? example.given;
    }
  }
  return table;
}

/** The sounds of each unit, or nothing if the pair is a translation and no spelling. */
function align(units: readonly string[], sounds: string): string[] | undefined {
  let paths = new Map([[0, { cost: 0, parts: [] as string[] }]]);
  for (const at of units.keys()) {
    const longer: typeof paths = new Map();
    for (const [from, path] of paths) {
      for (let to = from; to <= Math.min(from + 4, sounds.length); to++) {
        const part = sounds.slice(from, to);
        const cost = path.cost + costOf(units[at], soundByRule(units, at), part);
        if (cost < (longer.get(to)?.cost ?? 1 + units.length / 3))
          longer.set(to, { cost, parts: [...path.parts, part] });
      }
    }
    paths = longer;
  }
  return paths.get(sounds.length)?.parts;
}

const FAMILIES = ["aAiIuUeEoO", "kKgG", "cCjJsSz", "wWtTqQdD", "NYRnmM", "pP", "bBv", "rf"];

function costOf(unit: string, rule: string, part: string): number {
  if (part === rule) return 0;
  const coarse = (sounds: string): string =>
    [...sounds].map((sound) => FAMILIES.find((family) => family.includes(sound))?.[0] ?? sound).join("");
  if (/^[aeiouy]/.test(unit)) {
    if (!/^[yv]?(a[yv]?a?)?$/.test(coarse(part))) return Infinity;
    return part === "" ? 0.45 : 0.1 + 0.2 * part.length;
  }
  // Devanagari leaves an a after a consonant where the next sound does not join it.
  const bare = part.replace(/(?<=.)a$/, "");
  const extra = bare === part ? 0 : 0.5;
  if (bare === rule) return extra;
  if ([coarse(rule), coarse(rule + rule)].includes(coarse(bare))) return extra + 0.2;
  return coarse(bare).includes("a") || bare.length > 2 ? Infinity : extra + 1 + 0.1 * bare.length;
}

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
}
