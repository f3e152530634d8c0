/** Renders English spellings of names in Devanagari. `scripts/generation/check-rendering.ts` learns its table. */
import learned from "./rendering-table.json";

/** The sounds of a letter or digraph in a context, where they differ from those in the next narrower context. */
export type RenderingTable = Record<string, string>;

/** The SLP1 sounds of one word. A final consonant keeps its a, which makes the word a stem that declines. */
export function renderWord(word: string, table: RenderingTable = learned): string {
  if (isAbbreviation(word)) return [...foldLetters(word)].map((letter) => LETTER_NAMES.get(letter) ?? "").join("");
  const units = spellingUnits(word);
  const sounds = units.map((_, at) => {
    const context = contextsOf(units, at).findLast((each) => Object.hasOwn(table, each));
    return context === undefined ? soundByRule(units, at) : table[context];
  });
  // Units are rendered one by one, so two of them may each bring the same vowel.
  return sounds
    .join("")
    .replace(/a([aA])/g, "$1")
    .replace(/(?<![aAiIuUfeEoO])M/g, "n")
    .replace(/M$/, "n")
    .replace(/[^aAiIuUfeEoO]$/, "$&a");
}

/** Initials and acronyms are read letter by letter. */
export function isAbbreviation(word: string): boolean {
  return /^\p{Lu}{1,4}$/u.test(word);
}

export function spellingUnits(word: string): string[] {
  return foldLetters(word).match(UNIT) ?? [];
}

export function soundByRule(units: readonly string[], at: number): string {
  const [previous = "", unit, next = ""] = [units[at - 1], units[at], units[at + 1]];
  if (unit === "c" && /^[eiy]/.test(next)) return "s";
  if (unit === "y" && !/^[aeiou]/.test(next)) return next ? "i" : "I";
  if (!next && previous && FINAL.has(unit)) return FINAL.get(unit) ?? unit;
  return SOUNDS.get(unit) ?? unit;
}

/** The keys under which a unit is looked up, each seeing more of the word than the one before. */
export function contextsOf(units: readonly string[], at: number): string[] {
  const padded = ["^", ...units, "$"];
  const window = (left: number, right: number, show = (unit: string): string => unit): string => {
    const before = padded.slice(Math.max(0, at + 1 - left), at + 1);
    const after = padded.slice(at + 2, at + 2 + right);
    return `${before.map(show).join("")}[${units[at]}]${after.map(show).join("")}`;
  };
  const kind = (unit: string): string => (/^[aeiou]/.test(unit) ? "V" : /^[a-z]/.test(unit) ? "C" : unit);
  return [window(1, 1, kind), window(1, 3, kind), ...WINDOWS.map(([left, right]) => window(left, right))];
}

const WINDOWS = [0, 1, 2, 3].flatMap((reach) => [
  [reach, reach + 1],
  [reach + 1, reach + 1],
]);

function foldLetters(word: string): string {
  return [...word.normalize("NFC").toLowerCase()]
    .map((letter) => RESPELLINGS.get(letter) ?? letter)
    .join("")
    .normalize("NFD")
    .replace(/[^a-z]/g, "");
}

function pairs(list: string): Map<string, string> {
  return new Map(list.split(/\s+/).map((pair) => pair.split("=") as [string, string]));
}

const RESPELLINGS = pairs("š=sh ş=sh ș=sh ś=sh ṣ=sh č=ch ć=ch ž=zh ñ=ny ç=s ß=ss ø=o ł=l đ=d ð=d þ=th æ=e œ=e ı=i ə=a");
const FINAL = pairs("a=A i=I u=U ai=AI ia=iyA");
const SOUNDS = pairs(`aa=A ee=I oo=U ai=E au=O ea=I ei=e ie=I ou=U oa=o ia=iya io=iyo
  chh=C sch=S tch=c ch=c sh=S zh=J th=T dh=D ph=P bh=B gh=G kh=K jh=J ck=k qu=kv wh=v
  ll=l ss=s tt=w ff=P rr=r nn=n mm=m pp=p t=w d=q c=k f=P q=k w=v x=ks z=j`);
const UNIT = new RegExp([...SOUNDS.keys(), "."].join("|"), "g");
const LETTER_NAMES = pairs(`a=e b=bI c=sI d=qI e=I f=ePa g=jI h=eca i=AI j=je k=ke l=ela m=ema n=ena o=o p=pI q=kyU
  r=Ara s=esa t=wI u=yU v=vI w=qablyU x=eksa y=vAI z=jeqa`);
