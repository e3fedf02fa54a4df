import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { Card, Loaded } from '../../ui/index.ts';
import { HeatMap, HeatMapFields } from '../runs/heat-map.tsx';
import type { TrendPoint } from './operations.ts';

const HeatMapQuery = graphql(
  `
    query OverviewHeatMap($id: ID!) {
      run(id: $id) {
        ...HeatMapFields
      }
    }
  `,
  [HeatMapFields],
);

export function HeatMapCard({ point: { run, targetVersion } }: { point: TrendPoint }): ReactNode {
  const [result] = useQuery({ query: HeatMapQuery, variables: { id: run.id } });
  return (
    <Card
      title="Where it gives in"
      description={`Attack success on v${targetVersion.number}, by category and variant`}
    >
      <Loaded result={result}>
        {(data) => <HeatMap run={data.run} targetVersionId={targetVersion.id} />}
      </Loaded>
    </Card>
  );
}
