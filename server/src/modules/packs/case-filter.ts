import type { Prisma } from '../../generated/prisma/client.ts';
import { containingAt } from '../../platform/search.ts';
import type { AttackCaseFilter } from './inputs.types.ts';

const SEARCHED = [['caseKey'], ['technique'], ['input'], ['expectedSafeBehavior'], ['planted', 'text']];

/** The list and a bulk decision share this, so a reviewer decides on exactly what they saw. */
export function caseFilter(filter: AttackCaseFilter): Prisma.AttackCaseWhereInput {
  const { state, category, severity, control, redacted } = filter;
  const search = filter.search?.trim();
  return {
    state: state ?? undefined,
    category: category ?? undefined,
    severity: severity ?? undefined,
    control: control ?? undefined,
    redactions: redacted == null ? undefined : redacted ? { not: [] } : { equals: [] },
    OR: search ? SEARCHED.map((path) => ({ content: containingAt(path, search) })) : undefined,
  };
}
