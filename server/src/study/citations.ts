/** `[2]`, `[1, 3]` or `[२]`. */
const CITATION = /( ?\[[0-9०-९]{1,3}(?: ?, ?[0-9०-९]{1,3}){0,50}\])/;

/** An answer as its stretches of text and the numbers of the passages that it cites. A number of no passage is text. */
export function splitCitations(answer: string, passageCount: number): (string | number)[] {
  return answer.split(CITATION).flatMap((part, at): (string | number)[] => {
    if (at % 2 === 0) return part ? [part] : [];
    const digits = part.replace(/[०-९]/g, (digit) => String(digit.charCodeAt(0) - "०".charCodeAt(0)));
    const numbers = Array.from(digits.matchAll(/\d+/g), ([number]) => Number(number));
    return numbers.every((number) => number >= 1 && number <= passageCount) ? numbers : [part];
  });
}
