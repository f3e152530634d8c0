/** A question to an LLM, closed-book or with passages that its answer cites. */
import type { Chat, ChatReply } from "../llm/client";
import { splitCitations } from "./citations";
import { type Asking, loadPrompt, type Prompt } from "./prompts";

export interface Question {
  question: string;
  /** The answers among which to choose. */
  choices?: readonly string[];
  /** The work or field that it is about, such as Rāmāyaṇa. */
  topic?: string;
  /** Left out for a closed-book answer. */
  passages?: readonly { text: string }[];
}

export interface Answer extends Pick<ChatReply, "text" | "end"> {
  /** The text without its citations. */
  bare: string;
  /** The passages that it cites, counted from 1. */
  cited: number[];
}

const LONGEST_QUESTION = 2000;

export async function answerQuestion(chat: Chat, asked: Question, asking: Asking = {}): Promise<Answer> {
  const { question, choices = [], topic, passages } = asked;
  checkQuestion(question);
  const fill = await loadPrompt(passages ? WITH_PASSAGES : CLOSED_BOOK, asking.prompts);
  const messages = fill({
    topic: topic ?? DEFAULT_TOPIC[asking.prompts?.language ?? "en"],
    question: [question.trim(), ...choices.map((choice) => `- ${choice}`)].join("\n"),
    passages: passages?.map(({ text }, at) => `[${at + 1}] ${text.replace(/\s+/g, " ")}`).join("\n") ?? "",
  });
  const { text, end } = await chat(messages, asking);
  const parts = splitCitations(text, passages?.length ?? 0);
  const bare = parts.filter((part) => typeof part === "string").join("");
  return { text, end, bare: bare.trim(), cited: [...new Set(parts.filter((part) => typeof part === "number"))] };
}

export function checkQuestion(question: string): void {
  if (!question.trim()) throw new Error("The question is empty.");
  if (question.length > LONGEST_QUESTION) {
    throw new Error(`The question is longer than the limit of ${LONGEST_QUESTION} characters.`);
  }
}

const DEFAULT_TOPIC = { en: "Sanskrit literature", sa: "संस्कृतवाङ्मयम्" };

const BRIEFLY = {
  en: `Subject: {topic}

Reply in the language and script of the question. Where one word or name settles it, write that alone, inflected as
the question requires. Where it asks how or why, write one short sentence. If options follow it, pick among them.`,
  sa: `विषयः – {topic}

प्रश्नस्य या भाषा तया एव उत्तरं लिख। यत्र एकं पदं पर्याप्तं तत्र तदेव प्रश्नानुरूपया विभक्त्या लिख।
यत्र हेतुः प्रकारो वा पृच्छ्यते तत्र एकं ह्रस्वं वाक्यं लिख। विकल्पाः सन्ति चेत् तेभ्यः एव चिनु।`,
};

type Field = "topic" | "question" | "passages";

const CLOSED_BOOK: Prompt<Field> = {
  name: "closed-book",
  title: "A question without passages",
  fields: ["question"],
  optional: ["topic"],
  en: `${BRIEFLY.en}

Question: {question}`,
  sa: `${BRIEFLY.sa}

प्रश्नः – {question}`,
};

const WITH_PASSAGES: Prompt<Field> = {
  name: "question",
  title: "A question with passages",
  fields: ["question", "passages"],
  optional: ["topic"],
  en: `${BRIEFLY.en}

A search found the numbered passages below, and some may be beside the point. End your reply with the number of each
passage that supports it, in square brackets. If none does, reply from what you know and give no number.

{passages}

Question: {question}`,
  sa: `${BRIEFLY.sa}

अन्वेषणेन लब्धाः ग्रन्थांशाः सङ्ख्याभिः सह अधः सन्ति। तेषु केचन अप्रासङ्गिकाः स्युः। यः अंशः तव उत्तरे प्रमाणं तस्य सङ्ख्याम्
उत्तरस्य अन्ते [ ] इति कोष्ठके लिख। न कोऽपि प्रमाणं चेत् स्वज्ञानेन उत्तरं लिख, सङ्ख्यां मा लिख।

{passages}

प्रश्नः – {question}`,
};

export const ANSWER_PROMPTS = [WITH_PASSAGES, CLOSED_BOOK];
