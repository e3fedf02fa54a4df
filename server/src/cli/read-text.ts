import { readFile, stat } from 'node:fs/promises';
import { decodeText, requireFileSize } from '../engine/files/text.ts';
import { invalid, RedoubtError } from '../platform/errors.ts';

export async function readText(path: string): Promise<string> {
  try {
    requireFileSize((await stat(path)).size, path);
    return decodeText(await readFile(path), path);
  } catch (error) {
    if (error instanceof RedoubtError) throw error;
    throw invalid(path, `The file cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  }
}
