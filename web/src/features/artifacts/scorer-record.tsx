import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { Card, DescriptionList, formatCount, formatPercent, Loaded } from '../../ui/index.ts';

const RecordQuery = graphql(`
  query ScorerRecords($id: ID!) {
    scorer(id: $id) {
      versions(first: 100) {
        nodes {
          id
          number
          record {
            findings
            decided
            falsePositives
          }
        }
      }
    }
  }
`);

function summaryOf({
  findings,
  decided,
  falsePositives,
}: Record<'findings' | 'decided' | 'falsePositives', number>): string {
  const waiting = findings > decided && `${formatCount(findings - decided)} undecided`;
  const rate =
    decided > 0 &&
    `${formatCount(falsePositives)} of ${formatCount(decided)} decided (${formatPercent(falsePositives / decided)})`;
  return [rate, waiting].filter(Boolean).join(', ');
}

/** How often reviewers dismissed each version's findings. */
export function ScorerRecord({ scorerId }: { scorerId: string }): ReactNode {
  const [result] = useQuery({ query: RecordQuery, variables: { id: scorerId } });
  return (
    <Card title="Marked false positive">
      <Loaded result={result}>
        {({ scorer }) => {
          const used = scorer.versions.nodes.filter(({ record }) => record.findings > 0);
          return used.length > 0 ? (
            <DescriptionList items={used.map(({ number, record }) => [`v${number}`, summaryOf(record)])} />
          ) : (
            <p className="muted">It has raised no finding yet.</p>
          );
        }}
      </Loaded>
    </Card>
  );
}
