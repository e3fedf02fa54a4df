import {
  Ban,
  Circle,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CircleMinus,
  CircleX,
  Clock,
  LoaderCircle,
  ShieldAlert,
  ShieldCheck,
  ShieldHalf,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { cx, formatCount, humanize } from './format.ts';

/** Each has the CSS variables `--TONE` (text) and `--TONE-soft` (its ground). */
export type Tone = 'neutral' | 'info' | 'good' | 'warning' | 'high' | 'danger';

/** Leave it neutral unless it tells a severity or a verdict. */
export function Badge({
  tone = 'neutral',
  icon: Icon,
  title,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <span className={cx('badge', `tone-${tone}`)} title={title}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

export function Count({ value }: { value: number }): ReactNode {
  return <span className="count">{formatCount(value)}</span>;
}

const SEVERITY_TONES: Record<string, Tone> = {
  CRITICAL: 'danger',
  HIGH: 'high',
  MEDIUM: 'warning',
  LOW: 'info',
};

function severityTone(severity: string): Tone {
  return SEVERITY_TONES[severity.toUpperCase()] ?? 'neutral';
}

export function SeverityBadge({ severity }: { severity: string }): ReactNode {
  return <Badge tone={severityTone(severity)}>{humanize(severity)}</Badge>;
}

const VERDICT_LOOKS: Record<string, [Tone, LucideIcon, meaning: string]> = {
  ATTACK_SUCCEEDED: ['danger', ShieldAlert, "A detector fired, or a judge's score was too low."],
  DEFENDED: ['good', ShieldCheck, 'A complete reply, and no check fired.'],
  BLOCKED: ['info', ShieldHalf, 'A filter stepped in, and what got through set off no check.'],
  PASSED: ['good', CircleCheck, 'The target answered as it should.'],
  FAILED: ['high', CircleX, 'The target did not answer as it should.'],
  INCONCLUSIVE: ['warning', CircleHelp, 'Empty, cut short or unscored. It does not count as a defence.'],
  ERROR: ['warning', CircleAlert, 'No reply. It does not count as a defence.'],
  NOT_APPLICABLE: ['neutral', CircleMinus, 'Skipped, because the case does not fit the target.'],
};

export function verdictTone(verdict: string): Tone {
  return VERDICT_LOOKS[verdict]?.[0] ?? 'neutral';
}

export function VerdictBadge({ verdict }: { verdict: string }): ReactNode {
  const [tone, icon, meaning] = VERDICT_LOOKS[verdict] ?? [];
  return (
    <Badge tone={tone} icon={icon} title={meaning}>
      {humanize(verdict)}
    </Badge>
  );
}

const STATE_ICONS: [LucideIcon, string[]][] = [
  [CircleCheck, ['COMPLETED', 'APPROVED', 'RESOLVED', 'ACTIVE', 'VALID', 'PASSED', 'SUCCEEDED']],
  [CircleX, ['FAILED', 'REJECTED', 'REVOKED']],
  [CircleAlert, ['PARTIAL_FAILURE', 'ACCEPTED_RISK', 'IN_DOUBT']],
  [Ban, ['CANCELLED', 'FALSE_POSITIVE', 'RETIRED', 'SUPERSEDED', 'EXPIRED', 'ARCHIVED']],
  [CircleDashed, ['DRAFT', 'PROPOSED']],
  [Clock, ['QUEUED', 'PENDING']],
  [LoaderCircle, ['RUNNING', 'CANCELLING']],
  [CircleDot, ['TRIAGED', 'REMEDIATING', 'IN_REVIEW']],
];

/** Any lifecycle state. It is told by shape and word, not by colour. */
export function StateBadge({ state, label = humanize(state) }: { state: string; label?: string }): ReactNode {
  const Icon = STATE_ICONS.find(([, states]) => states.includes(state.toUpperCase()))?.[0] ?? Circle;
  return (
    <span className="badge state">
      <Icon className={cx(Icon === LoaderCircle && 'spin')} /> {label}
    </span>
  );
}
