/**
 * When a copy of a line cannot be told from the line. A file holds letters and no identities: if a refrain goes and
 * another copy of it comes into its verse, the file has the very letters that it would have had if the refrain had stayed.
 */
import type { Line } from "./project-lines";

/** The words of a line, and those that told it from its copies. */
export interface Setting {
  id: number;
  line: string;
  isOnlyCopy: boolean;
  above: string;
  below: string;
  /** The lines of its verse before it and after it. Absent if it is a verse by itself. */
  verse?: string;
}

/** A line that was copied, or whose move was half undone, stands more than once. */
export function settingsOf(lines: readonly Line[], id: number): Setting[] {
  return lines.flatMap((line, at) => (line.id === id ? settingAt(lines, at) : []));
}

export function settingAt(lines: readonly Line[], at: number): Setting {
  const wordings = lines.map(({ words }) => words.join(" "));
  const first = lines.findLastIndex(({ endsVerse }, each) => endsVerse && each < at) + 1;
  const last = lines.findIndex(({ endsVerse }, each) => each >= at && (endsVerse || each === lines.length - 1));
  return {
    id: lines[at].id,
    line: wordings[at],
    isOnlyCopy: wordings.filter((each) => each === wordings[at]).length === 1,
    above: wordings[at - 1] ?? "",
    below: wordings[at + 1] ?? "",
    verse:
      first < last
        ? wordings
            .with(at, "…")
            .slice(first, last + 1)
            .join("\n")
        : undefined,
  };
}

/** Whether the line `at` now reads as another did in its `old` setting, and that other has left the setting. */
export function takesPlaceOf(lines: readonly Line[], at: number, old: Setting): boolean {
  const hasNeighbours = ({ above, below }: Setting): boolean => above === old.above && below === old.below;
  const now = settingAt(lines, at);
  if (now.line !== old.line) return false;
  if (hasNeighbours(now)) return true;
  if (settingsOf(lines, old.id).some(hasNeighbours)) return false;
  const hasSpeech = old.line.endsWith("uvāca") && old.below !== "" && now.below === old.below;
  return (old.isOnlyCopy && now.isOnlyCopy) || hasSpeech || (old.verse !== undefined && now.verse === old.verse);
}
