const PLACEHOLDER = /\{\{\s*(\w+(?:\.[\w-]+)?)\s*\}\}/g;

/** The distinct names in a template's placeholders, such as `input` and `secrets.discount`, in order. */
export function placeholdersOf(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(PLACEHOLDER), ([, name = '']) => name))];
}

/**
 * Fills a template in one pass, so that a value is never read as a template itself.
 * A placeholder without a value stays as it is written.
 */
export function fillTemplate(template: string, values: Readonly<Record<string, string>>): string {
  return template.replace(
    PLACEHOLDER,
    (written, name: string) => (Object.hasOwn(values, name) ? values[name] : undefined) ?? written,
  );
}
