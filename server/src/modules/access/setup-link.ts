import type { Platform } from '../../platform/context.ts';
import type { Transaction } from '../../platform/database.ts';

export async function isSetupRequired(tx: Transaction): Promise<boolean> {
  return (await tx.member.findFirst({ where: { role: 'owner' }, select: { id: true } })) === null;
}

/** Derived, so that every process and every restart prints the same link. It works until there is an owner. */
export function setupToken({ vault }: Platform): string {
  return vault.derive('owner setup');
}

export async function setupLink(platform: Platform): Promise<string | null> {
  if (!(await isSetupRequired(platform.db))) return null;
  return `${platform.config.publicUrl}/red-team/setup?token=${setupToken(platform)}`;
}
