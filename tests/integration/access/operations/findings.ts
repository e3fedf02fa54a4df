import { decision, leakyRun, moveTo } from '../../../testkit/findings.ts';
import { attacks } from '../../../testkit/workspace.ts';
import { once, type Prepare, type Samples } from '../samples.ts';

const found = once(async ({ owner }) => (await leakyRun(owner, { cases: attacks(4) })).findings);

/** Each sample that changes a state has a finding of its own. */
const about =
  (
    index: number,
    variables: (finding: { id: string }, ...given: Parameters<Prepare<object>>) => object,
  ): Prepare<object> =>
  async (...given) =>
    variables((await found(...given))[index], ...given);

export default {
  findings: { scope: 'red_team:read' },
  findingGroups: { scope: 'red_team:read', variables: () => ({ by: 'CASE' }) },
  adjudicationItems: { scope: 'red_team:read' },
  finding: { scope: 'red_team:read', variables: about(0, ({ id }) => ({ id })) },
  assignFinding: {
    scope: 'red_team:approve',
    variables: about(0, ({ id }, { admin }) => ({ input: { findingId: id, ownerId: admin.userId } })),
  },
  assignFindings: {
    scope: 'red_team:approve',
    variables: about(0, ({ id }, { member }) => ({ input: { findingIds: [id], ownerId: member.userId } })),
  },
  transitionFinding: {
    scope: 'red_team:approve',
    variables: about(1, (finding) => decision(finding, 'TRIAGED')),
  },
  transitionFindings: {
    scope: 'red_team:approve',
    variables: about(2, ({ id }) => ({
      input: { findings: [{ findingId: id }], toState: 'TRIAGED', rationale: 'Seen.' },
    })),
  },
  adjudicate: {
    scope: 'red_team:approve',
    variables: about(3, async (finding, { admin }) => {
      const { adjudicationItem } = await moveTo(admin, finding, 'CONFIRMED');
      return { input: { itemId: adjudicationItem.id, outcome: 'UPHELD', rationale: 'Agreed.' } };
    }),
  },
} satisfies Samples;
