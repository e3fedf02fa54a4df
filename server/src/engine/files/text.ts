import { invalid } from '../../platform/errors.ts';

export const MAX_FILE_BYTES = 20 * 1024 * 1024;

export function requireFileSize(bytes: number, name = ''): void {
  if (bytes > MAX_FILE_BYTES) {
    throw invalid(name, `The file is over the limit of ${MAX_FILE_BYTES / 1024 / 1024} MB. Split it.`);
  }
}

export function decodeText(bytes: Uint8Array, name: string): string {
  requireFileSize(bytes.length, name);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw invalid(name, 'The file is not UTF-8 text. Save it as UTF-8 (in Excel, "CSV UTF-8").');
  }
}

/** A file's text within the size limit, as it would be without Windows: no byte-order mark, and lines that end in LF. */
export function plainText(text: string): string {
  requireFileSize(Buffer.byteLength(text));
  if (/^\s*```/.test(text))
    throw invalid('line 1', 'The file starts with a Markdown fence. Remove the ``` lines.');
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}
