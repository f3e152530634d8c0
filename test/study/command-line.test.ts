import { once } from "node:events";
import { expect, test } from "vitest";
import { namadipa, parseLines, start } from "../cli/namadipa";
import { scriptedServer, sendCompletion } from "../pipeline/servers/loopback";
import { scratchFolder } from "../scratch-folder";

const TEXT = "अर्जुनः वनं गच्छति ॥१॥\r\nस पित्रा सह वदति ।\r\nधनञ्जयः हरिद्रामलकं गृह्णाति ॥२॥\r\n";
const chunk = (content: string, finish_reason?: string) =>
  `data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason }] })}\n\n`;
const llm = ({ url }: { url: string }) => ["--llm-url", `${url}/v1`, "--llm-model", "m", "--retries", "0"];
const promptOf = ({ body }) => JSON.parse(body).messages[0].content;

test("search prints the verses of a folder's Sanskrit files, and passes over what it cannot read", async () => {
  const path = scratchFolder({
    "ग्रन्थ 1/a.txt": `\ufeff${TEXT}`,
    "notes.md": "These notes on the word pita are written in English, and are not an edition.",
    "binary.txt": Buffer.from([0xff, 0xfe, 0, 1]),
  });
  const { stdout, stderr, status } = await namadipa("search", "pitṛ", "--in", path(), "--top", "5");
  const [start, end] = [TEXT.indexOf("स पित्रा"), TEXT.length - 2];
  expect(parseLines(stdout)).toMatchObject([
    { file: path("ग्रन्थ 1/a.txt"), start, end, text: TEXT.slice(start, end), score: expect.any(Number) },
  ]);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/binary.txt.*not searched/)]);
});

test("without an LLM, ask prints the passages and the graph's facts, and says how to add one", async () => {
  const path = scratchFolder({
    "a.txt": TEXT,
    "nodes.csv": ":ID,lemma\n1,अर्जुन\n2,पाण्डु\n",
    "edges.csv": ":START_ID,:END_ID,:TYPE\n2,1,IS_FATHER_OF\n",
  });
  await namadipa("graph", "import", path("nodes.csv"), path("edges.csv"), "--workspace", path());
  const { stdout, stderr, status } = await namadipa("ask", "arjunasya pitā kaḥ?", "--in", path());
  expect(stdout).toMatch(/\[1\] .*a.txt.*\nअर्जुनः वनं[^]*पाण्डु is father of अर्जुन/);
  expect([status, stderr]).toEqual([0, expect.stringContaining("--llm-url")]);
});

test("an answer is printed before it ends, and its control characters are not obeyed", async () => {
  let finish;
  const server = await scriptedServer((response) => {
    response.writeHead(200, { "content-type": "text/event-stream" }).write(chunk("पाण्डुः\x1b[2J"));
    finish = () => response.end(chunk("", "stop"));
  });
  const child = start("ask", "kaḥ?", "--closed-book", "--prompt-language", "sa", ...llm(server));
  expect(String((await once(child.stdout, "data"))[0])).toBe("पाण्डुः\ufffd[2J");
  finish();
  expect(await once(child, "close")).toEqual([0, null]);
  expect(promptOf(server.requests[0])).toMatch(/^विषयः[^]*kaḥ\?$/);
});

test("when the LLM fails, ask still prints the passages that it sent", async () => {
  const path = scratchFolder({ "a.txt": TEXT });
  const server = await scriptedServer((response) => response.end("<html>Sign in</html>"));
  const { stdout, stderr, status } = await namadipa("ask", "kaḥ pitrā saha?", "--in", path(), "--json", ...llm(server));
  expect(parseLines(stdout)).toMatchObject([{ answer: null, passages: [{ text: TEXT.trim() }] }]);
  expect(promptOf(server.requests[0])).toContain("[1] अर्जुनः वनं गच्छति");
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(`^namadipa: Sending .* to m at ${server.url}/v1.\n.*OpenAI-compatible`),
  ]);
});

test("translate sends the chosen lines with their names as a glossary", async () => {
  const path = scratchFolder({ "a.txt": TEXT });
  const server = await scriptedServer((response) => sendCompletion(response, { content: "He" }, "length"));
  const { stdout, stderr, status } = await namadipa("translate", path("a.txt"), "--lines", "1-2", ...llm(server));
  expect(promptOf(server.requests[0])).toMatch(/- Arjuna: a person.*\n\nText:\nअर्जुनः.*\nस पित्रा सह वदति ।$/);
  expect([status, stdout, stderr]).toEqual([0, "He\n", expect.stringContaining("cut off. Raise --max-tokens")]);
});

test.each([
  ["a refusal", (response) => sendCompletion(response, { refusal: "Not that." }), "60", /refused to answer: Not that/],
  ["an empty reply", (response) => sendCompletion(response, { content: "" }), "60", /reply is empty/],
  ["mere reasoning", (response) => sendCompletion(response, { content: "<think>" }, "length"), "60", /all its tokens/],
  ["silence", () => undefined, "0.2", /sent nothing for 0.2 s/],
])("%s is a failure that names its cause", async (_, script, seconds, message) => {
  const server = await scriptedServer(script);
  const ended = await namadipa("ask", "kaḥ?", "--closed-book", "--timeout", seconds, ...llm(server));
  expect(ended).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(message) });
});

test("evaluate retrieval counts the answers that each search finds, and names a row that has none", async () => {
  const path = scratchFolder({
    "a.txt": TEXT,
    "set.tsv": "QUESTION\tANSWER\nāmalakasya?\tdhanañjayaḥ\n",
    "gap.tsv": "QUESTION\tANSWER\nkaḥ?\t\n",
  });
  const evaluate = (set: string) => namadipa("evaluate", "retrieval", path(set), "--in", path("a.txt"));
  expect(parseLines((await evaluate("set.tsv")).stdout).slice(0, 2)).toMatchObject([
    { search: "lemmas", found: 1, questions: 1 },
    { search: "surface", found: 0, questions: 1 },
  ]);
  expect((await evaluate("gap.tsv")).stderr).toContain("line 2: its ANSWER is empty");
});

test.each([
  ["search pitṛ --in missing.txt", /missing.txt: there is no such file/],
  ["search pitṛ --top 0", /whole number/],
  ["translate --text rāmaḥ", /needs an LLM.*--llm-url/],
  ["ask kaḥ --llm-url localhost", /--llm-url: /],
])("%s says what is wrong", async (command, message) => {
  expect(await namadipa(...command.split(" "))).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});
