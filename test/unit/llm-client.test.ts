import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { openChat } from "../../server/src/llm/client";
import { endpointOf, findKey } from "../../server/src/llm/keys";
import { ReplyText } from "../../server/src/llm/reasoning";
import { LlmSettings } from "../../server/src/llm/settings";
import { freePort, scriptedServer, sendCompletion, sendJson } from "../pipeline/servers/loopback";

const QUESTION = [{ role: "user" as const, content: "kaḥ?" }];

async function scripted(script: Parameters<typeof scriptedServer>[0], settings = {}, key?: string) {
  const server = await scriptedServer(script);
  const chat = await openChat(LlmSettings.parse({ url: `${server.url}/v1`, model: "m", ...settings }), () => key);
  return { ...server, ask: (options = {}) => chat(QUESTION, options) };
}

function sendChunks(response, deltas: object[], finish_reason?: string) {
  if (!response.headersSent) response.writeHead(200, { "content-type": "text/event-stream" });
  const choices = [...deltas.map((delta) => ({ delta })), ...(finish_reason ? [{ delta: {}, finish_reason }] : [])];
  for (const choice of choices) response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
  if (finish_reason) response.end("data: [DONE]\n\n");
}

describe("replies", () => {
  test.each([
    [{ content: "<think>hm</think>\n\nrāmaḥ" }, "stop", { text: "rāmaḥ", reasoning: "hm", end: "complete" }],
    [{ content: "hm</think>rāmaḥ" }, "stop", { text: "rāmaḥ", reasoning: "hm", end: "complete" }],
    [{ content: "rāmaḥ", reasoning_content: "hm" }, "stop", { text: "rāmaḥ", reasoning: "hm", end: "complete" }],
    [{ content: "rāmaḥ", reasoning: "hm" }, "stop", { text: "rāmaḥ", reasoning: "hm", end: "complete" }],
    [{ content: "<think>h" }, "length", { text: "", reasoning: "h", end: "truncated" }],
    [{ content: null, reasoning_content: "h" }, "length", { text: "", reasoning: "h", end: "truncated" }],
    [{ content: null, refusal: "No." }, "stop", { text: "No.", reasoning: "", end: "refused" }],
    [{ content: "" }, "content_filter", { text: "", reasoning: "", end: "refused" }],
  ])("%j ending in %s reads the same whole and streamed", async (message, finish, expected) => {
    const { ask } = await scripted((response, { body }) =>
      JSON.parse(body).stream ? sendChunks(response, [message], finish) : sendCompletion(response, message, finish),
    );
    expect(await ask()).toEqual(expected);
    expect(await ask({ onAnswer() {} })).toEqual(expected);
  });

  test("reasoning is never shown, wherever the stream is cut", () => {
    const whole = "<think>a < b</think> x <t> y <";
    fc.assert(
      fc.property(fc.array(fc.nat(whole.length)), (cuts) => {
        const text = new ReplyText();
        [0, ...cuts.sort((a, b) => a - b)].forEach((from, at) => {
          text.add(whole.slice(from, cuts[at]));
          expect("x <t> y <".startsWith(text.answer)).toBe(true);
        });
        text.finish();
        expect([text.reasoning, text.answer]).toEqual(["a < b", "x <t> y <"]);
      }),
      { seed: 1 },
    );
  });

  test("a server that will not stream is still understood", async () => {
    const { ask } = await scripted((response) => sendCompletion(response, { content: "rāmaḥ" }));
    const shown = [];
    await ask({ onAnswer: (answer) => shown.push(answer) });
    expect(shown).toEqual(["rāmaḥ"]);
  });

  test("only fields that every server knows are sent, until one asks for the newer name", async () => {
    const { ask, requests } = await scripted((response, { body }) =>
      "max_tokens" in JSON.parse(body)
        ? sendJson(response, { error: { message: "Use 'max_completion_tokens' instead." } }, 400)
        : sendCompletion(response, { content: "ok" }),
    );
    await ask();
    await ask();
    expect(requests.map(({ body }) => Object.keys(JSON.parse(body)).join())).toEqual([
      "model,messages,max_tokens",
      "model,messages,max_completion_tokens",
      "model,messages,max_completion_tokens",
    ]);
  });
});

describe("faults", () => {
  test("a 429 holds back every request for as long as Retry-After says", async () => {
    const { ask, requests } = await scripted((response, _, number) =>
      number === 0 ? sendJson(response, {}, 429, { "retry-after": "1" }) : sendCompletion(response, { content: "ok" }),
    );
    let second;
    await ask({ onRetry: () => (second = ask()) });
    await second;
    expect(requests).toHaveLength(3);
    for (const { at } of requests.slice(1)) expect(at - requests[0].at).toBeGreaterThanOrEqual(990);
  });

  test.each([
    [429, { "retry-after": new Date(Date.now() + 86_400_000).toUTCString() }, {}, /asks to wait \d+ s/, 1],
    [429, {}, { error: { code: "insufficient_quota", message: "No credit" } }, /429 No credit/, 1],
    [401, {}, {}, /No key is stored/, 1],
    [404, {}, {}, /model's name and the URL/, 1],
    [200, {}, { hello: 1 }, /OpenAI-compatible/, 1],
    [503, {}, { error: { message: "Loading\n\u001b[2J" } }, /503 Loading \[2J/, 2],
  ])("%i %j %j names the cause", async (status, headers, body, message, attempts) => {
    const { ask, requests } = await scripted((response) => sendJson(response, body, status, headers), { retries: 1 });
    await expect(ask()).rejects.toThrow(message);
    expect(requests).toHaveLength(attempts);
  });

  test("an address where nobody listens is not tried again", async () => {
    const chat = await openChat(LlmSettings.parse({ url: `http://127.0.0.1:${await freePort()}/v1`, model: "m" }));
    const onRetry = vi.fn();
    await expect(chat(QUESTION, { onRetry })).rejects.toThrow("that the server is running");
    expect(onRetry).not.toHaveBeenCalled();
  });

  test("a stream that breaks off is asked for again", async () => {
    const { ask } = await scripted((response, _, number) => {
      sendChunks(response, [{ content: number ? "rāmaḥ" : "rā" }], number ? "stop" : undefined);
      if (!number) response.end();
    });
    expect((await ask({ onAnswer() {} })).text).toBe("rāmaḥ");
  });

  test("silence times out, before a reply and inside one", async () => {
    const { ask } = await scripted(
      (response, { body }) => JSON.parse(body).stream && sendChunks(response, [{ content: "rā" }]),
      { timeoutSeconds: 0.3, retries: 0 },
    );
    await expect(ask()).rejects.toThrow("sent nothing for 0.3 s");
    await expect(ask({ onAnswer() {} })).rejects.toThrow("sent nothing for 0.3 s");
  });

  test("an endless reply is refused", async () => {
    const { ask } = await scripted((response) => sendCompletion(response, { content: "a".repeat(33 * 2 ** 20) }));
    await expect(ask()).rejects.toThrow("limit of 32 MB");
  });

  test.each(["onAnswer", "onRetry"])("cancelling in %s rejects with the signal's reason", async (callback) => {
    const { ask } = await scripted((response, { body }) =>
      JSON.parse(body).stream
        ? sendChunks(response, [{ content: "rā" }])
        : sendJson(response, {}, 429, { "retry-after": "500" }),
    );
    const stopper = new AbortController();
    const reason = new Error("stop");
    await expect(ask({ signal: stopper.signal, [callback]: () => stopper.abort(reason) })).rejects.toBe(reason);
  });

  test("no more requests are open than the concurrency allows", async () => {
    let [open, most] = [0, 0];
    const { ask, requests } = await scripted(
      async (response) => {
        most = Math.max(most, ++open);
        await sleep(30);
        open--;
        sendCompletion(response, { content: "ok" });
      },
      { concurrency: 2 },
    );
    await Promise.all(Array.from({ length: 7 }, () => ask()));
    expect(requests).toHaveLength(7);
    expect(most).toBeLessThanOrEqual(2);
  });
});

describe("keys", () => {
  const env = {
    OPENAI_API_KEY: "openai",
    SARVAM_API_KEY: "sarvam",
    NAMADIPA_LLM_URL: "https://llm.example/a/v1/",
    NAMADIPA_LLM_KEY: "own",
  };

  test.each([
    ["https://api.openai.com/v1/", "openai"],
    ["https://api.sarvam.ai/v1/chat/completions", "sarvam"],
    ["https://LLM.example:443/a/v1", "own"],
    ["https://llm.example/b/v1", undefined],
    ["http://api.openai.com/v1", undefined],
    ["https://api.openai.com.example/v1", undefined],
  ])("%s has the key %s", async (url, key) => expect(await findKey(url, undefined, env)).toBe(key));

  test("a key without its address goes nowhere, and OpenAI's follows OPENAI_BASE_URL", async () => {
    const other = { NAMADIPA_LLM_KEY: "own", OPENAI_API_KEY: "proxy", OPENAI_BASE_URL: "https://llm.example/v1" };
    expect(await findKey("https://api.openai.com/v1", undefined, other)).toBeUndefined();
    expect(await findKey("https://llm.example/v1", undefined, other)).toBe("proxy");
  });

  test("a stored key is asked for by endpoint, and outranks the environment", async () => {
    const stored = { [endpointOf("https://api.openai.com/v1")]: " stored\n" };
    expect(await findKey("https://api.openai.com/v1/", (endpoint) => stored[endpoint], env)).toBe("stored");
  });

  test("nothing of OpenAI's environment reaches another server", async () => {
    for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]) vi.stubEnv(`OPENAI_${name}`, "secret");
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Token: secret");
    const { ask, requests } = await scripted((response) => sendCompletion(response, { content: "ok" }));
    await ask();
    expect(JSON.stringify(requests)).not.toMatch(/secret|authorization/);
  });

  test("a redirect is reported, not followed", async () => {
    const elsewhere = await scriptedServer((response) => sendCompletion(response, { content: "ok" }));
    const { ask } = await scripted((response) => response.writeHead(307, { location: elsewhere.url }).end(), {}, "k3y");
    await expect(ask()).rejects.toThrow(`redirects to ${elsewhere.url}`);
    expect(elsewhere.requests).toEqual([]);
  });

  test("a refused key is not repeated in the message", async () => {
    const { ask } = await scripted(
      (response, { headers }) => sendJson(response, { error: { message: `Bad ${headers.authorization}` } }, 401),
      {},
      "k3y",
    );
    await expect(ask()).rejects.toThrow("401 Bad Bearer [key]. Check the key.");
  });
});
