import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { readPrivateFile, writePrivateFile } from '../platform/data-folder.ts';

const FILE = 'instance.url';

/** Tells commands on this data folder where it is served. Returns the way to take that back. */
export function announce(dataDir: string, url: string): () => void {
  writePrivateFile(dataDir, FILE, url);
  return () => {
    if (announcedUrl(dataDir) === url) rmSync(join(dataDir, FILE));
  };
}

/** A killed server leaves its announcement behind, so the URL may be anyone's by now. */
export function announcedUrl(dataDir: string): string | null {
  return readPrivateFile(dataDir, FILE);
}
