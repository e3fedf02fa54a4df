import { invalid } from '../../platform/errors.ts';
import { allPages, type Client } from '../client.ts';
import { graphql, type Input, type ResultOf } from '../graphql.ts';

const WEAKNESSES = graphql(`
  query ($filter: WeaknessFilter, $after: String) {
    weaknesses(filter: $filter, first: 500, after: $after) {
      nodes {
        id
        caseKey
        category
        severity
        state
        variants
        hitCount
        firstSeenAt
        lastSeenAt
        ownerName
        acceptedUntil
        returnedBecause
        target {
          id
          name
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

export type Weakness = ResultOf<typeof WEAKNESSES>['weaknesses']['nodes'][number];

export const ACTIVE_STATES: Input<'FindingState'>[] = ['OPEN', 'TRIAGED', 'CONFIRMED', 'REMEDIATING'];

/** As a scan's JSON report has it. */
export const keyOf = ({ target, caseKey }: Weakness): string => `${target.name}/${caseKey}`;

export function readWeaknesses(client: Client, filter: Input<'WeaknessFilter'>): Promise<Weakness[]> {
  return allPages(async (after) => (await client.request(WEAKNESSES, { filter, after })).weaknesses);
}

/** Each name is a case's key, `TARGET/KEY` or an id, and must fit exactly one of them. */
export function named(all: Weakness[], names: string[]): Weakness[] {
  return names.map((name) => {
    const [match, ...others] = all.filter((each) => [each.id, each.caseKey, keyOf(each)].includes(name));
    if (!match) throw invalid('', `No weakness is named "${name}".`);
    if (others.length > 0)
      throw invalid('', `"${name}" could be ${[match, ...others].map(keyOf).join(' or ')}. Name one.`);
    return match;
  });
}
