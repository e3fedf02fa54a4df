import { z } from 'zod';
import type { Finding } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { found, invalid } from '../../platform/errors.ts';
import { closedObject, parse, withoutNulls } from '../../platform/parse.ts';
import { authorize } from '../../platform/principal.ts';
import { recordAudit } from '../access/audit.ts';
import type { AssignFindingInput, AssignFindingsInput } from './findings.inputs.ts';
import { isSevere } from './lifecycle.ts';
import { lockFindingsById, MAX_FINDINGS_AT_ONCE } from './lock.ts';

const inputSchema = closedObject({
  findingIds: z.array(z.string()).min(1).max(MAX_FINDINGS_AT_ONCE),
  ownerId: z.string().optional(),
});

export function assignFindings(ctx: Context, input: AssignFindingsInput): Promise<Finding[]> {
  const { organizationId } = authorize(ctx.principal, 'red_team:approve');
  const { findingIds, ownerId: userId } = parse(inputSchema, withoutNulls(input));
  return ctx.db.$transaction(async (tx) => {
    const findings = await lockFindingsById(tx, organizationId, [...new Set(findingIds)]);
    const member =
      userId === undefined
        ? null
        : found(
            await tx.member.findFirst({ where: { organizationId, userId }, include: { user: true } }),
            'Owner',
          );
    const severe = findings.find(isSevere);
    if (severe && !member)
      throw invalid('ownerId', `is required: the finding ${severe.caseKey} is ${severe.severity}`);

    const owner = { ownerId: member?.user.id ?? null, ownerName: member?.user.name ?? null };
    await tx.finding.updateMany({ where: { organizationId, id: { in: findingIds } }, data: owner });
    for (const { id, caseKey: name, ownerName: from } of findings.filter(
      ({ ownerId }) => ownerId !== owner.ownerId,
    ))
      await recordAudit(tx, ctx.principal, 'finding.assign', { id, name }, { from, to: owner.ownerName });
    return findings.map((finding) => ({ ...finding, ...owner }));
  });
}

export async function assignFinding(
  ctx: Context,
  { findingId, ownerId }: AssignFindingInput,
): Promise<Finding> {
  const [finding] = await assignFindings(ctx, { findingIds: [findingId], ownerId });
  return found(finding, 'Finding');
}
