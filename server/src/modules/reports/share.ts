import type { Platform } from '../../platform/context.ts';

/** Derived from the installation's secret, so that members can read the link again and a database dump cannot. */
export function shareTokenOf({ vault }: Platform, reportId: string): string {
  return Buffer.from(vault.derive(`report-share/${reportId}`), 'hex').toString('base64url');
}

export function shareUrlOf(platform: Platform, reportId: string): string {
  return `${platform.config.publicUrl}/red-team/shared/${shareTokenOf(platform, reportId)}`;
}
