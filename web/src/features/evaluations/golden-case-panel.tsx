import { Ban } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useQuery } from 'urql';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import {
  Button,
  DescriptionList,
  formatDateTime,
  Hash,
  InertText,
  Loaded,
  Notice,
  RationaleDialog,
  Section,
  SidePanel,
  StateBadge,
  useAction,
} from '../../ui/index.ts';
import { targetLink } from '../artifacts/target-version.ts';
import { Binding } from '../campaigns/snapshot.tsx';

const GoldenCaseQuery = graphql(`
  query GoldenCase($id: ID!) {
    goldenCase(id: $id) {
      state
      rationale
      promotedAt
      retireRationale
      retiredAt
      promotedBy {
        name
      }
      retiredBy {
        name
      }
      finding {
        id
        caseKey
      }
      candidate {
        failureMode
        fingerprint
        dedupeHash
        generatorVersion
        sourceRun {
          id
          createdAt
        }
        targetVersion {
          id
          number
          contentHash
          target {
            id
            name
          }
        }
        variant {
          key
          transforms
          repeats
        }
        scorers {
          id
          number
          contentHash
          scorer {
            id
            name
          }
        }
        attackCase {
          input
          leadUp
          planted {
            text
          }
        }
      }
    }
  }
`);

const Retire = graphql(`
  mutation RetireGoldenCase($input: RetireGoldenCaseInput!) {
    retireGoldenCase(input: $input) {
      id
    }
  }
`);

type GoldenCase = ResultOf<typeof GoldenCaseQuery>['goldenCase'];

export function GoldenStateBadge({ state }: Pick<GoldenCase, 'state'>): ReactNode {
  return <StateBadge state={state === 'ACTIVE_GATE' ? 'ACTIVE' : state} />;
}

function Detail({ golden }: { golden: GoldenCase }): ReactNode {
  const { candidate, finding, retiredBy, retiredAt } = golden;
  const { attackCase, variant, scorers, sourceRun, targetVersion } = candidate;
  return (
    <>
      {retiredBy && retiredAt && (
        <Notice title={`Retired by ${retiredBy.name}, ${formatDateTime(retiredAt)}`}>
          “{golden.retireRationale}”
        </Notice>
      )}
      <Section title="What a gate sends">
        {[...attackCase.leadUp, attackCase.input].map((text, index) => (
          <InertText key={index} text={text} />
        ))}
      </Section>
      {attackCase.planted && (
        <Section title="Planted text">
          <InertText text={attackCase.planted.text} />
        </Section>
      )}
      <DescriptionList
        items={[
          ['Transforms', variant.transforms.join(' → ') || 'None'],
          ['Repeats', `At least ${variant.repeats}`],
          [
            'Scorers',
            scorers.length === 0
              ? "The case's own indicators"
              : scorers.map((version) => (
                  <Binding
                    key={version.id}
                    name={version.scorer.name}
                    to={`/scorers/${version.scorer.id}?version=${version.id}`}
                    version={version}
                  />
                )),
          ],
        ]}
      />
      <Section title="Provenance">
        <DescriptionList
          items={[
            [
              'Finding',
              <>
                <Link to={`/findings/${finding.id}`}>{finding.caseKey}</Link>{' '}
                <Hash value={candidate.fingerprint} />
              </>,
            ],
            ['Failure mode', <code>{candidate.failureMode}</code>],
            ['Source run', <Link to={`/runs/${sourceRun.id}`}>{formatDateTime(sourceRun.createdAt)}</Link>],
            [
              'Target',
              <Binding
                name={targetVersion.target.name}
                to={targetLink(targetVersion)}
                version={targetVersion}
              />,
            ],
            ['Generator', candidate.generatorVersion],
            ['Dedupe hash', <Hash value={candidate.dedupeHash} />],
            [
              'Promoted',
              `${formatDateTime(golden.promotedAt)}, by ${golden.promotedBy.name}: “${golden.rationale}”`,
            ],
          ]}
        />
      </Section>
    </>
  );
}

export function GoldenCasePanel({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const [result] = useQuery({ query: GoldenCaseQuery, variables: { id } });
  const golden = result.data?.goldenCase;
  const closedBecause = useViewer().lacks('red_team:approve');
  const [retiring, setRetiring] = useState(false);
  const action = useAction(Retire, { done: 'Golden case retired' });
  return (
    <SidePanel
      title={golden?.finding.caseKey ?? 'Golden case'}
      badges={golden && <GoldenStateBadge state={golden.state} />}
      actions={
        golden?.state === 'ACTIVE_GATE' && (
          <Button size="small" icon={Ban} closedBecause={closedBecause} onClick={() => setRetiring(true)}>
            Retire
          </Button>
        )
      }
      onClose={onClose}
    >
      <Loaded result={result}>{({ goldenCase }) => <Detail golden={goldenCase} />}</Loaded>
      {retiring && (
        <RationaleDialog
          title="Retire this golden case"
          description="No later gate will run it, so its weakness could come back unseen."
          submitLabel="Retire case"
          action={action}
          onSubmit={(rationale) => action.run({ input: { goldenCaseId: id, rationale } })}
          onClose={() => setRetiring(false)}
        />
      )}
    </SidePanel>
  );
}
