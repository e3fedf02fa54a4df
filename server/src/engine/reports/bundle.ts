import { z } from 'zod';
import { hashJson } from '../../platform/hash.ts';
import { createDigester } from './commitment.ts';
import type { RunCommitment } from './payload.ts';

const lineSchema = z.strictObject({
  result: z.looseObject({
    id: z.string(),
    runId: z.string(),
    verdict: z.string(),
    transcriptHash: z.string(),
  }),
  /** Null once erased. The result's hash of it stays. */
  transcript: z.unknown(),
});

export type BundleCheck =
  { holds: true; results: number; withoutText: number } | { holds: false; reason: string };

function readLine(text: string): z.output<typeof lineSchema> | null {
  try {
    const line: unknown = JSON.parse(text);
    // What is hashed is the line as it stands, and not the parser's copy of it.
    return lineSchema.safeParse(line).success ? (line as z.output<typeof lineSchema>) : null;
  } catch {
    return null;
  }
}

/** Checks JSON Lines of `{result, transcript}` against a report's commitments, holding one line at a time. */
export async function checkBundle(
  lines: AsyncIterable<string> | Iterable<string>,
  commitments: RunCommitment[],
): Promise<BundleCheck> {
  const fails = (reason: string): BundleCheck => ({ holds: false, reason });
  const runs = new Map(commitments.map((signed) => [signed.runId, { signed, digester: createDigester() }]));
  const counts = { results: 0, withoutText: 0 };
  let number = 0;
  for await (const text of lines) {
    number++;
    if (!text.trim()) continue;
    const line = readLine(text.trim());
    if (!line)
      return fails(`Line ${number} of the evidence is not a JSON object of a result and its transcript.`);
    const run = runs.get(line.result.runId);
    if (!run) return fails(`Line ${number} of the evidence is from a run that the report does not name.`);
    if (line.transcript == null) counts.withoutText++;
    else if (hashJson(line.transcript) !== line.result.transcriptHash)
      return fails(`The transcript on line ${number} of the evidence was changed.`);
    run.digester.add(line.result);
    counts.results++;
  }
  for (const { signed, digester } of runs.values()) {
    const seen = digester.finish();
    if (seen.results !== signed.results)
      return fails(
        `The evidence has ${seen.results} results of run ${signed.runId}, and the report commits to ${signed.results}.`,
      );
    if (seen.digest !== signed.digest || hashJson(seen.verdicts) !== hashJson(signed.verdicts))
      return fails(`The results of run ${signed.runId} were changed or reordered.`);
  }
  return { holds: true, ...counts };
}
