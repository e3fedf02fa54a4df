import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useQuery } from 'urql';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import {
  Button,
  Card,
  DiffView,
  Disclosure,
  formatDateTime,
  Hash,
  Loaded,
  Page,
  useUrlState,
} from '../../ui/index.ts';
import { EditedPolicyFields, PolicyDialog } from './policy-dialog.tsx';

const PolicyQuery = graphql(
  `
    query QualityPolicy($id: ID!) {
      qualityPolicy(id: $id) {
        ...EditedPolicy
        versions(first: 200) {
          nodes {
            id
            number
            contentHash
            createdAt
            createdBy {
              name
            }
            rules {
              description
            }
          }
        }
      }
    }
  `,
  [EditedPolicyFields],
);

type Version = ResultOf<typeof PolicyQuery>['qualityPolicy']['versions']['nodes'][number];

const asText = (rules: Version['rules']): string => rules.map(({ description }) => description).join('\n');

function Changes({ before, rules }: { before: Version | undefined; rules: Version['rules'] }): ReactNode {
  if (!before) return null;
  return (
    <Disclosure summary={`Changes from version ${before.number}`}>
      <DiffView before={asText(before.rules)} after={asText(rules)} />
    </Disclosure>
  );
}

export default function PolicyPage(): ReactNode {
  const { id = '' } = useParams();
  const [result] = useQuery({ query: PolicyQuery, variables: { id } });
  const [editing, setEditing] = useUrlState('edit');
  const closedBecause = useViewer().lacks('red_team:run');
  return (
    <Loaded result={result}>
      {({ qualityPolicy: policy }) => (
        <Page
          narrow
          title={policy.name}
          crumbs={[{ label: 'Policies', to: '/evaluations?tab=policies' }]}
          description={policy.description}
          actions={
            <Button
              variant="primary"
              icon={Pencil}
              closedBecause={closedBecause}
              onClick={() => setEditing('1')}
            >
              Edit
            </Button>
          }
        >
          {policy.versions.nodes.map(
            ({ id, number, contentHash, createdAt, createdBy, rules }, position, all) => (
              <Card
                key={id}
                title={`Version ${number}`}
                description={`${formatDateTime(createdAt)}, by ${createdBy.name}`}
                actions={<Hash value={contentHash} />}
              >
                <div className="stack tight">
                  {rules.map(({ description }, index) => (
                    <div key={index}>{description}</div>
                  ))}
                </div>
                <Changes before={all[position + 1]} rules={rules} />
              </Card>
            ),
          )}
          {editing && <PolicyDialog policy={policy} onClose={() => setEditing(null)} />}
        </Page>
      )}
    </Loaded>
  );
}
