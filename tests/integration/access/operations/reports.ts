import { leakyRun } from '../../../testkit/findings.ts';
import { issueSampleReport } from '../../../testkit/reports.ts';
import { once, type Prepare, type Samples } from '../samples.ts';

const found = once(({ owner }) => leakyRun(owner));
const report = async (...given: Parameters<Prepare<object>>) =>
  issueSampleReport(given[0].owner, await found(...given));

export default {
  reports: { scope: 'red_team:read' },
  signingKeys: { scope: 'red_team:read' },
  sharedReport: { scope: 'public' },
  report: { scope: 'red_team:read', variables: async (...given) => ({ id: (await report(...given)).id }) },
  revokeReport: {
    scope: 'red_team:approve',
    variables: async (...given) => ({
      input: { reportId: (await report(...given)).id, rationale: 'Mistaken.' },
    }),
  },
  rotateSigningKey: { scope: 'org:manage', variables: () => ({ input: { rationale: 'Yearly.' } }) },
  withdrawSigningKey: {
    scope: 'org:manage',
    variables: async (...given) => {
      const { signingKeyId } = await report(...given);
      await given[0].owner.gql('mutation { rotateSigningKey(input: { rationale: "Stolen." }) { id } }');
      return { input: { keyId: signingKeyId, rationale: 'Stolen.' } };
    },
  },
} satisfies Samples;
