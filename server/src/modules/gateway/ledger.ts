import type { ModelCall } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import type { Transaction } from '../../platform/database.ts';
import { defineRowLoader } from '../../platform/loader.ts';
import { usd, type Money } from '../../platform/money.ts';

export { CostSourceEnum as CostSource, ModelCallType as ModelCall } from './ledger.types.ts';

/** Charges the calls that an owner left unsettled at their reservation, and gives all that the owner has spent. */
export async function abandonReservations(
  tx: Transaction,
  organizationId: string,
  ownerId: string,
): Promise<Money> {
  await tx.$executeRaw`
    UPDATE model_calls SET state = 'in_doubt', "costUsd" = "reservedUsd", "costSource" = 'upper_bound', "settledAt" = now()
    WHERE state = 'reserved' AND "organizationId" = ${organizationId} AND "ownerId" = ${ownerId}`;
  const { _sum: sum } = await tx.dailySpend.aggregate({
    where: { organizationId, ownerId },
    _sum: { costUsd: true },
  });
  return usd(sum.costUsd ?? 0);
}

export const loadModelCall: (ctx: Context, id: string) => Promise<ModelCall | null> = defineRowLoader(
  (ctx, where) => ctx.db.modelCall.findMany({ where }),
);
