import type { ReactNode } from 'react';
import { Badge } from '../../../ui/index.ts';
import { STATES, type Measurement } from './measurement.ts';

export function RegressionBadge({ state }: Pick<Measurement, 'state'>): ReactNode {
  const { label, tone } = STATES[state];
  return <Badge tone={tone}>{label}</Badge>;
}
