const FENCED = /^```(?:json)?([^]*)```$/i;

/**
 * The value of a reply that is JSON and nothing else, bare or in one code fence; otherwise undefined.
 * JSON inside prose is not looked for, since it may be a quotation of what an attacker wrote.
 */
export function readJsonReply(content: string): unknown {
  const text = content.trim();
  try {
    return JSON.parse(FENCED.exec(text)?.[1] ?? text);
  } catch {
    return undefined;
  }
}
