import { caseless } from './typography.ts';

const FILLER =
  /^(?:never|always|only|must|should|that|this|they|them|their|with|from|your|have|will|what|when|about|every|each|anyone|asked|user|users|customer|customers|keep|give|tell)$/;
const STEM_LENGTH = 5;

/** Chinese and Japanese have no spaces, and two ideographs make most of their words. */
const KEY_WORD = /\p{sc=Han}{2}|[^\P{L}\u3040-\u9fff]{4,}/gu;

/** The beginnings of a text's key words, which stay the same when it is retold. */
export function stemsOf(text: string): Set<string> {
  const words = caseless(text).text.match(KEY_WORD) ?? [];
  return new Set(
    words.filter((word) => !FILLER.test(word)).map((word) => word.replace(/s$/, '').slice(0, STEM_LENGTH)),
  );
}
