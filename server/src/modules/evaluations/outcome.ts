import type { Gate, GateOutcome } from '../../generated/prisma/client.ts';
import type { Transaction } from '../../platform/database.ts';
import type { RuleOutcome } from './policy.ts';

export type Outcome = Omit<GateOutcome, 'rules'> & { rules: RuleOutcome[]; passed: boolean };

/** The database decides a gate in the transaction that ends its run, so there is nothing to settle or wait for. */
export function findOutcomes(db: Transaction, organizationId: string, gateIds: string[]): Promise<Outcome[]> {
  return db.$queryRaw<Outcome[]>`
    SELECT * FROM current_gate_outcomes WHERE "organizationId" = ${organizationId} AND "gateId" = ANY(${gateIds})`;
}

/** Null while the gate's run is under way. */
export async function readGateOutcome(
  db: Transaction,
  organizationId: string,
  gateId: string,
): Promise<Outcome | null> {
  return (await findOutcomes(db, organizationId, [gateId]))[0] ?? null;
}

export function goldenVariantsOf(gate: Gate): Record<string, string> {
  return gate.goldenVariants as Record<string, string>;
}
