/** Gives the key that the user stored for exactly this endpoint, which is spelt by `endpointOf`. */
export type StoredKey = (endpoint: string) => string | undefined | PromiseLike<string | undefined>;

/** The key for an address. Every source ties its key to one endpoint, so that no setting can send it elsewhere. */
export async function findKey(url: string, storedKey?: StoredKey, env = process.env): Promise<string | undefined> {
  const endpoint = endpointOf(url);
  const pairs = [
    [env.NAMADIPA_LLM_URL, env.NAMADIPA_LLM_KEY],
    [env.OPENAI_BASE_URL || "https://api.openai.com/v1", env.OPENAI_API_KEY],
    ["https://api.sarvam.ai/v1", env.SARVAM_API_KEY],
    ["https://api.sarvam.ai/v2", env.SARVAM_API_KEY],
  ];
  const key =
    (await storedKey?.(endpoint))?.trim() ||
    pairs.find(([owner, key]) => key && owner && URL.canParse(owner) && endpointOf(owner) === endpoint)?.[1]?.trim();
  // Fetch would refuse such a header too, but with the key in its message.
  if (key && /[^!-~]/.test(key)) throw new Error(`The key for ${endpoint} holds a space or an unusual character.`);
  return key || undefined;
}

/** The one spelling of an API's address, under which its key is stored. */
export function endpointOf(url: string): string {
  const { origin, pathname } = new URL(url);
  const path = pathname.split("/").filter(Boolean).join("/");
  return `${origin}/${path}`.replace(/\/(chat\/completions)?$/, "");
}
