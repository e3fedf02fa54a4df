import { edited, rewritten, type Edited } from './view.ts';

const VARIANT = /[\u00a0\u202f\u2011]|[\u1100-\u1112][\u1161-\u11c2]{1,2}|\p{L}\p{M}{1,4}/gu;

/** Undoes what no reader sees: accents stored apart from their letters, and no-break spaces and hyphens. */
export function plainly(text: string): Edited {
  const read = (written: string): string | undefined => {
    const plain = written === '\u2011' ? '-' : written.replace(/\s/, ' ').normalize('NFC');
    return plain === written ? undefined : plain;
  };
  return rewritten(text, VARIANT, read) ?? edited(text, []);
}
