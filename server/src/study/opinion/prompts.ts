import type { Prompt } from "../prompts";

export const NAMES: Prompt<"language" | "tags" | "text"> = {
  name: "second-opinion",
  title: "Second opinion on names",
  fields: ["tags", "text"],
  optional: ["language"],
  en: `Find the named entities in the {language} text below, and give each one of these tags: {tags}.

Reply with one JSON object and nothing else. Its keys are tags, and each value is a list of the words that have that
tag, copied letter for letter from the text with their endings: {"TAG": ["word", "word"]}. If there are none, reply {}.

Text:
{text}`,
  sa: `अधोलिखिते पाठे ({language}) याः संज्ञाः सन्ति ताः अन्विष्य प्रत्येकम् एषु एकस्मिन् वर्गे स्थापय – {tags}।

उत्तरे एकम् एव JSON object लिख, न अन्यत्। तत्र प्रतिवर्गं पदानां सूची स्यात्, पदानि च पाठे यथा सन्ति तथैव सविभक्तिकानि स्युः –
{"TAG": ["पदम्", "पदम्"]}। संज्ञाः न सन्ति चेत् {} इति लिख।

पाठः –
{text}`,
};

export const OPINION_PROMPTS: Prompt[] = [NAMES];
