import { scriptedServer, sendCompletion } from "../pipeline/servers/loopback";

export const NODES = `:ID,:LABEL,lemma,annotator
1,Human,राम,3
2,Human,दशरथ,3
3,Town,अयोध्या,
4,Human,सीता,
5,Human,जनक 2,
6,Monkey,हनुमान्,
7,Human,अज,
8,Rakshasa,रावण,
`;

export const EDGES = `:START_ID,:TYPE,:END_ID,detail
1,WENT_TO,3,
4,IS_WIFE_OF,1,
6,IS_MESSENGER_OF,1,
8,IS_KILLED_BY,1,
2,IS_FATHER_OF,1,"1.18.8, 1.18.9"
5,IS_FATHER_OF,4,
7,IS_FATHER_OF,2,
`;

export const GRAPH_FILES = { "kula/nodes.csv": NODES, "kula/edges.csv": EDGES };

/** An LLM whose reply depends on the prompt. A number is an HTTP status. */
export async function scriptedLlm(reply: (prompt: string, number: number) => string | number | object) {
  const prompts: string[] = [];
  const { url } = await scriptedServer((response, { body }, number) => {
    const prompt = JSON.parse(body).messages[0].content;
    prompts.push(prompt);
    const said = reply(prompt, number);
    if (typeof said === "number") response.writeHead(said).end();
    else sendCompletion(response, typeof said === "string" ? { content: said } : said);
  });
  const settings = { url, model: "scripted", maxTokens: 50, timeoutSeconds: 30, retries: 0, concurrency: 1 };
  return { settings, prompts, flags: ["--llm-url", url, "--llm-model", "scripted", "--retries", "0"] };
}
