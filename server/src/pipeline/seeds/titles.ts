const MOST_WORDS = 6;

/** The words of the name in a Wikipedia title, without what tells namesakes apart. None if it is no plain name. */
export function nameWords(title: string): string[] {
  if (title.length > 200 || /^Lists? of |की सूची|__/.test(title)) return [];
  const name = title
    .normalize("NFC")
    .replace(/[(,].*| (?:[IVX]{2,4}|[IVX](?= of |$)|Jr\.|Sr\.)(?: .*|$)/su, "")
    .replace(/['’ʻʿ\p{Cf}]/gu, "");
  const words = name.split(/[\s.॰\p{Pd}]+/u).filter(Boolean);
  return words.length <= MOST_WORDS && words.every((word) => /^\p{L}[\p{L}\p{M}]*$/u.test(word)) ? words : [];
}
