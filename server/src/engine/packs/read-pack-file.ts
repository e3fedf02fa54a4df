import { invalid } from '../../platform/errors.ts';
import { isRecord, readDocument } from '../files/document.ts';
import { readNativePack } from './native.ts';
import { readDefaults } from './normalise.ts';
import type { PackFile } from './pack-file.ts';

export function readPackFile(file: { name: string; content: string }, defaults?: unknown): PackFile {
  const document = readDocument(file.content, { asTyped: true });
  if (!isRecord(document)) throw invalid(file.name, 'A pack holds `cases`.');
  return readNativePack(document, readDefaults(defaults));
}
