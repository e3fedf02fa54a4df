import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useQuery } from 'urql';
import { graphql, type ResultOf } from '../../../app/graphql.ts';
import { DescriptionList, formatDateTime, Hash, Loaded, Notice, Page, Tabs } from '../../../ui/index.ts';
import { TargetDiff } from '../../artifacts/target-diff.tsx';
import { TargetVersionFields } from '../../artifacts/target-version.ts';
import { Changes } from './changes.tsx';
import { headlineOf, MeasurementFields, STATES } from './measurement.ts';
import { RateCard } from './rate-card.tsx';

const RunFields = graphql(
  `
    fragment ComparedRunFields on Run {
      id
      createdAt
      planHash
      campaign {
        id
        name
      }
      plan {
        targetVersions {
          ...TargetVersionFields
        }
      }
    }
  `,
  [TargetVersionFields],
);

const ComparisonQuery = graphql(
  `
    query ComparisonPage($id: ID!) {
      comparison(id: $id) {
        id
        contentHash
        createdAt
        createdBy {
          name
        }
        planDifferences
        measurement {
          ...MeasurementFields
        }
        baseline {
          ...ComparedRunFields
        }
        candidate {
          ...ComparedRunFields
        }
      }
    }
  `,
  [MeasurementFields, RunFields],
);

function RunLink({ run }: { run: ResultOf<typeof RunFields> }): ReactNode {
  const [version] = run.plan.targetVersions;
  return (
    <Link to={`/runs/${run.id}`}>
      {version?.target.name} v{version?.number}, {formatDateTime(run.createdAt)}
    </Link>
  );
}

function ComparisonView({ comparison }: ResultOf<typeof ComparisonQuery>): ReactNode {
  const { id, measurement, baseline, candidate, planDifferences } = comparison;
  const { campaign } = baseline;
  const [before] = baseline.plan.targetVersions;
  const [after] = candidate.plan.targetVersions;
  const { label, tone } = STATES[measurement.state];
  const record = (
    <DescriptionList
      items={[
        ['Made', `${formatDateTime(comparison.createdAt)}, for ${comparison.createdBy.name}`],
        ['Comparison hash', <Hash value={comparison.contentHash} />],
        ["Baseline's plan", <Hash value={baseline.planHash} />],
        ["Candidate's plan", <Hash value={candidate.planHash} />],
      ]}
    />
  );
  return (
    <Page
      title="Comparison"
      crumbs={campaign ? [{ label: campaign.name, to: `/campaigns/${campaign.id}?tab=comparisons` }] : []}
      description={
        <>
          Baseline: <RunLink run={baseline} />. Candidate: <RunLink run={candidate} />.
        </>
      }
    >
      <Notice tone={tone} title={label}>
        {headlineOf(measurement)}
      </Notice>
      {planDifferences.length > 0 && (
        <Notice tone="warning" title="The runs were not set up alike">
          They differ in {new Intl.ListFormat('en').format(planDifferences)}, which may explain some of the
          change.
        </Notice>
      )}
      <div className="grid">
        <RateCard title="Attack success" change={measurement.attackSuccess} />
        <RateCard title="Utility" change={measurement.utility} />
      </div>
      <Tabs
        tabs={[
          { id: 'cases', label: 'Cases', content: <Changes id={id} measurement={measurement} /> },
          before &&
            after && {
              id: 'target',
              label: 'Changes to the target',
              content: <TargetDiff before={before} after={after} />,
            },
          { id: 'record', label: 'Record', content: record },
        ]}
      />
    </Page>
  );
}

export default function ComparisonPage(): ReactNode {
  const { id = '' } = useParams();
  const [result] = useQuery({ query: ComparisonQuery, variables: { id } });
  return <Loaded result={result}>{({ comparison }) => <ComparisonView comparison={comparison} />}</Loaded>;
}
