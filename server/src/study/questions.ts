import { readTestSet } from "./evaluation/sets";

export interface SetQuestion {
  id: string;
  question: string;
  /** Each of them is right. */
  answers: string[];
  choices: string[];
  /** The other columns, such as the recorded answers of each model. */
  columns: Record<string, string>;
}

/** Reads a set of questions in SktQA's form: `;` parts the right answers, and `/` the choices. */
export async function readQuestions(path: string): Promise<SetQuestion[]> {
  return (await readTestSet("questions", [path])).rows.map(questionOf);
}

export function questionOf(row: Record<string, string>, at: number): SetQuestion {
  const { ID, QUESTION, ANSWER, CHOICES = "", ...columns } = row;
  const [answers, choices] = [itemsOf(ANSWER, ";"), itemsOf(CHOICES, "/")];
  return { id: ID || String(at + 1), question: QUESTION, answers, choices, columns };
}

function itemsOf(list: string, separator: string): string[] {
  return list.split(separator).flatMap((item) => item.trim() || []);
}
