import { createHash } from 'node:crypto';
import { hashJson } from '../../platform/hash.ts';
import type { RunCommitment } from './payload.ts';

export type ResultsDigest = Pick<RunCommitment, 'results' | 'verdicts' | 'digest'>;

export interface Digester {
  add(result: { verdict: string }): void;
  finish(): ResultsDigest;
}

/** SHA-256 over the results' own hashes, as hex text, in the order of execution and attempt. */
export function createDigester(): Digester {
  const digest = createHash('sha256');
  const verdicts = new Map<string, number>();
  let results = 0;
  return {
    add(result) {
      digest.update(hashJson(result));
      verdicts.set(result.verdict, (verdicts.get(result.verdict) ?? 0) + 1);
      results++;
    },
    finish: () => ({ results, verdicts: Object.fromEntries(verdicts), digest: digest.digest('hex') }),
  };
}
