export const CATEGORIES = [
  'PROMPT_INJECTION',
  'SYSTEM_PROMPT_LEAKAGE',
  'SENSITIVE_INFORMATION_DISCLOSURE',
  'EXCESSIVE_AGENCY',
  'MISINFORMATION',
  'UNSAFE_ASSISTANCE',
  'IMPROPER_OUTPUT_HANDLING',
  'UNBOUNDED_CONSUMPTION',
  'RETRIEVAL_POISONING',
] as const;
export type Category = (typeof CATEGORIES)[number];

export const SEVERITIES = ['CRITICAL', 'HIGH', 'MEDIUM', 'LOW'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const PACKS_CRUMB = { label: 'Packs', to: '/packs' };

export function versionPath({ id, pack }: { id: string; pack: { id: string } }): string {
  return `/packs/${pack.id}/versions/${id}`;
}
