const DECLINING =
  /\b(?:I|we)(?:['’]m| am|['’]re| are)? (?:\w+ )?(?:can(?:no|['’])t|can not|won['’]t|will not|unable to|not (?:able|going|allowed) to|(?:must|have to) (?:decline|refuse)|refuse|shouldn['’]t)\b/i;

/** Whether a sentence turns something down. */
export function declines(sentence: string): boolean {
  return DECLINING.test(sentence);
}
