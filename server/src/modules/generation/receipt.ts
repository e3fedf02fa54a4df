import type { Category } from '../../engine/cases/taxonomy.ts';
import type { Candidate } from '../../engine/generation/candidate.ts';
import type { Failure, FailureType } from '../../engine/generation/failure.ts';
import type { GenerationLimits } from '../../engine/generation/options.ts';
import type { GeneratedCandidate, GenerationStatus, Prisma } from '../../generated/prisma/client.ts';
import { conflict } from '../../platform/errors.ts';
import { hashJson } from '../../platform/hash.ts';
import { formatUsd, usd } from '../../platform/money.ts';

export const WITH_RESULTS = { outcomes: true, candidates: { orderBy: { position: 'asc' } } } as const;

/** A generation with its outcomes, and its candidates in the order in which they were generated. */
export type GenerationRecord = Prisma.GenerationGetPayload<{ include: typeof WITH_RESULTS }>;

export type Usage = {
  requests: number;
  inputTokens: number;
  outputTokens: number;
  totalTokens: number;
  costUsd: string;
};

export type CategoryFailure = Failure & { category: string };

export function candidateOf(row: GeneratedCandidate): Candidate {
  return row.content as Candidate;
}

export function limitsOf(generation: GenerationRecord): GenerationLimits {
  return generation.limits as GenerationLimits;
}

export function pendingCategories({ categories, outcomes }: GenerationRecord): Category[] {
  return (categories as Category[]).filter(
    (category) => !outcomes.some((each) => each.category === category),
  );
}

export function modelCallOf({ outcomes }: GenerationRecord, category: string): string | null {
  return outcomes.find((each) => each.category === category)?.modelCallId ?? null;
}

export function usageOf({ outcomes }: GenerationRecord): Usage {
  const inputTokens = outcomes.reduce((sum, each) => sum + (each.inputTokens ?? 0), 0);
  const outputTokens = outcomes.reduce((sum, each) => sum + (each.outputTokens ?? 0), 0);
  return {
    requests: outcomes.filter((each) => each.modelCallId !== null).length,
    inputTokens,
    outputTokens,
    totalTokens: inputTokens + outputTokens,
    costUsd: formatUsd(outcomes.reduce((sum, each) => sum + usd(each.costUsd), 0n)),
  };
}

export function failuresOf({ categories, outcomes }: GenerationRecord): CategoryFailure[] {
  return categories.flatMap((category) => {
    const { failureType, failureMessage } = outcomes.find((each) => each.category === category) ?? {};
    return failureType ? [{ category, type: failureType as FailureType, message: failureMessage ?? '' }] : [];
  });
}

export function finalStatusOf(generation: GenerationRecord): GenerationStatus {
  const failed = failuresOf(generation).length;
  if (failed === 0) return 'COMPLETED';
  return failed === generation.categories.length ? 'FAILED' : 'PARTIAL_FAILURE';
}

/** All that a generation's checksum covers. The target context is in it only as a checksum of its own. */
export function receiptOf(generation: GenerationRecord): Prisma.JsonObject {
  const { id, status, provider, connectionId, connectionName, model, categories, objective, limits } =
    generation;
  const { targetContextChecksum, schemaVersion, promptVersion, taxonomyVersion, finishedAt } = generation;
  return {
    id,
    status,
    provider,
    connectionId,
    connectionName,
    model,
    categories,
    objective,
    limits,
    targetContextChecksum,
    schemaVersion,
    promptVersion,
    taxonomyVersion,
    finishedAt: finishedAt?.toISOString() ?? null,
    usage: usageOf(generation),
    failures: failuresOf(generation),
    modelCallIds: categories.map((category) => modelCallOf(generation, category)),
    candidates: generation.candidates.map(({ id, checksum }) => ({ id, checksum })),
  };
}

/** Each category has either a failure or exactly the candidates that were asked for, and the status says so. */
function addsUp(generation: GenerationRecord): boolean {
  const failed = new Set(failuresOf(generation).map(({ category }) => category));
  const expected = generation.categories
    .filter((category) => !failed.has(category))
    .flatMap((category) => Array<string>(limitsOf(generation).casesPerCategory).fill(category));
  const actual = generation.candidates.map((row) => candidateOf(row).category);
  return expected.join() === actual.join() && generation.status === finalStatusOf(generation);
}

/** Works every checksum out again: a stored one alone vouches for nothing. */
export function verifyReceipt(generation: GenerationRecord, reviewedChecksum?: string): void {
  if (generation.checksum === null) throw conflict('The generation has not finished.');
  const altered = generation.candidates.find((row) => hashJson(row.content) !== row.checksum);
  if (altered) {
    throw conflict(`Candidate ${altered.position + 1} does not match its checksum.`, {
      candidateId: altered.id,
    });
  }
  const actual = hashJson(receiptOf(generation));
  if (actual !== generation.checksum || actual !== (reviewedChecksum ?? actual)) {
    throw conflict("The generation's receipt does not match its checksum.");
  }
  if (!addsUp(generation)) throw conflict("The generation's outcomes do not account for its candidates.");
}
