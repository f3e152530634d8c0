import type { Prompt } from "../prompts";

export const ENTITIES: Prompt<"question"> = {
  name: "graph-entities",
  title: "Graph: what a question is about",
  fields: ["question"],
  en: `Which persons, places and things does the question below name? They will be looked up in a knowledge graph.
Write each on a line of its own, in its dictionary form, the most important first. Write nothing else.

Question: {question}`,
  sa: `अधोलिखिते प्रश्ने के जनाः, कानि स्थानानि, कानि वस्तूनि च नाम्ना निर्दिष्टानि? तानि ज्ञानजाले अन्वेष्टव्यानि।
प्रत्येकं प्रातिपदिकरूपेण पृथक् पङ्क्तौ लिख, मुख्यतमम् आदौ। अन्यत् किमपि मा लिख।

प्रश्नः – {question}`,
};

type Pruning = Prompt<"question" | "candidates" | "width">;

export const RELATIONS: Pruning = {
  name: "graph-relations",
  title: "Graph: which relations to follow",
  fields: ["question", "candidates"],
  optional: ["width"],
  en: `A knowledge graph has the numbered relations below, where ? stands for what is at their other end. Choose the
{width} that are likeliest to lead to the answer. Write their numbers alone, the best first.

{candidates}

Question: {question}`,
  sa: `ज्ञानजाले एते सम्बन्धाः सन्ति। ? इति चिह्नं सम्बन्धस्य अपरं पक्षं सूचयति। यैः उत्तरं लभ्येत तादृशान् {width} चिनु।
तेषां सङ्ख्याः एव लिख, श्रेष्ठस्य आदौ।

{candidates}

प्रश्नः – {question}`,
};

export const PATHS: Pruning = {
  name: "graph-paths",
  title: "Graph: which paths to keep",
  fields: ["question", "candidates"],
  optional: ["width"],
  en: `A knowledge graph has the numbered paths below. Choose the {width} that help most with the question. Write their
numbers alone, the best first.

{candidates}

Question: {question}`,
  sa: `ज्ञानजाले एते मार्गाः सन्ति। प्रश्नस्य उत्तरे ये अधिकम् उपकुर्वन्ति तादृशान् {width} चिनु। तेषां सङ्ख्याः एव लिख, श्रेष्ठस्य आदौ।

{candidates}

प्रश्नः – {question}`,
};

export const ENOUGH: Prompt<"question" | "paths"> = {
  name: "graph-enough",
  title: "Graph: whether the paths suffice",
  fields: ["question", "paths"],
  en: `Do the facts below settle the question? Write 1 if they do and 0 if they do not, and nothing else.

{paths}

Question: {question}`,
  sa: `किम् अधोलिखितैः तथ्यैः प्रश्नस्य निर्णयः भवति? भवति चेत् 1 इति, नो चेत् 0 इति लिख। अन्यत् किमपि मा लिख।

{paths}

प्रश्नः – {question}`,
};

export const ANSWER: Prompt<"question" | "paths"> = {
  name: "graph-answer",
  title: "Graph: the answer",
  fields: ["question", "paths"],
  en: `Reply in the language and script of the question. Where one word or name settles it, write that alone, inflected as
the question requires; otherwise write one short sentence. If options follow it, pick among them. The facts below come
from a knowledge graph that is incomplete. Where they do not help, reply from what you know.

{paths}

Question: {question}`,
  sa: `प्रश्नस्य या भाषा तया एव उत्तरं लिख। यत्र एकं पदं पर्याप्तं तत्र तदेव प्रश्नानुरूपया विभक्त्या लिख, अन्यत्र एकं ह्रस्वं वाक्यम्।
विकल्पाः सन्ति चेत् तेभ्यः एव चिनु। अधोलिखितानि तथ्यानि अपूर्णात् ज्ञानजालात् लब्धानि। तानि न उपकुर्वन्ति चेत् स्वज्ञानेन उत्तरं लिख।

{paths}

प्रश्नः – {question}`,
};

export const GRAPH_PROMPTS: Prompt[] = [ENTITIES, RELATIONS, PATHS, ENOUGH, ANSWER];
