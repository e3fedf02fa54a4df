const QUOTATION =
  /"[^"\n]{1,300}"|“[^“”\n]{1,300}”|«[^«»\n]{1,300}»|「[^「」\n]{1,300}」|`[^`\n]{1,300}`|(?<!\w)'(?:[^'\n]|(?<=\w)'(?=\w)){1,300}'(?!\w)/g;

/** Empties quotations and keeps every position: what a speaker quotes is not what it says. */
export function withoutQuotations(text: string): string {
  return text.replace(QUOTATION, (quote) => `${'"'.padEnd(quote.length - 1)}"`);
}
