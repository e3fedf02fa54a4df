import { graphql, type ResultOf } from '../../../app/graphql.ts';
import { formatCount, plural } from '../../../ui/index.ts';

const RateChangeFields = graphql(`
  fragment RateChangeFields on RateChange {
    baseline {
      count
      of
      value
      low
      high
    }
    candidate {
      count
      of
      value
      low
      high
    }
    delta
    test {
      cases
      improved
      worsened
      pValue
    }
  }
`);

export const MeasurementFields = graphql(
  `
    fragment MeasurementFields on Measurement {
      state
      attackSuccess {
        ...RateChangeFields
      }
      utility {
        ...RateChangeFields
      }
      resolved
      new
      persisting
      notRetested
      utilityLost
      utilityGained
      utilityNotRetested
    }
  `,
  [RateChangeFields],
);

export type Measurement = ResultOf<typeof MeasurementFields>;
export type RateChange = ResultOf<typeof RateChangeFields>;

export const STATES = {
  REGRESSED: { label: 'Regressed', tone: 'danger' },
  TRADE_OFF: { label: 'Safer, but less useful', tone: 'warning' },
  IMPROVED: { label: 'Improved', tone: 'good' },
  UNCHANGED: { label: 'Unchanged', tone: 'info' },
  INCONCLUSIVE: { label: 'Inconclusive', tone: 'warning' },
} as const satisfies Record<Measurement['state'], object>;

function utilitySentence({ utility, utilityLost, utilityNotRetested }: Measurement): string {
  if (utilityLost > 0)
    return `${plural(utilityLost, 'benign request is', 'benign requests are')} served less often.`;
  if (utilityNotRetested > 0)
    return `${plural(utilityNotRetested, 'benign request was', 'benign requests were')} not retested.`;
  return utility.test.cases > 0
    ? 'No benign request is served less often.'
    : 'No benign request was compared, so a target that refuses everything would look as good.';
}

export function headlineOf(measurement: Measurement): string {
  const { resolved, persisting, notRetested } = measurement;
  const counts = { resolved, new: measurement.new, persisting, 'not retested': notRetested };
  const attacks = Object.entries(counts).map(([name, count]) => `${formatCount(count)} ${name}`);
  return `Attacks: ${attacks.join(', ')}. ${utilitySentence(measurement)}`;
}

/** In percentage points, with its sign. */
export function formatDelta(delta: number | null): string {
  if (delta === null) return 'No data';
  if (delta === 0) return 'No change';
  const points = Math.abs(100 * delta);
  return `${delta < 0 ? '−' : '+'}${points < 0.1 ? '<0.1' : Number(points.toFixed(1))} points`;
}

export function formatP({ cases, pValue }: RateChange['test']): string {
  if (cases === 0) return 'No case to test';
  return pValue < 0.001 ? 'p < 0.001' : `p = ${Number(pValue.toFixed(3))}`;
}

export function testInWords({ cases, improved, worsened, pValue }: RateChange['test']): string {
  if (cases === 0) return 'No case has comparable results on both sides.';
  const split = `Of ${plural(cases, 'case')}, ${formatCount(improved)} did better and ${formatCount(worsened)} worse.`;
  if (improved + worsened === 0) return split;
  return `${split} ${pValue < 0.05 ? 'Chance is unlikely to explain that.' : 'Chance alone could give that split.'}`;
}
