import type { ReactNode } from 'react';
import { Badge, DataTable, Rate, Time } from '../../ui/index.ts';
import { versionName } from '../artifacts/target-version.ts';
import { directionOf } from './direction.ts';
import type { TestedCampaign } from './operations.ts';

export function CampaignStandings({ campaigns }: { campaigns: TestedCampaign[] }): ReactNode {
  const rows = campaigns.flatMap(({ id, name, trend }) =>
    trend.slice(-1).map((last) => ({ id, name, ...last, direction: directionOf(trend) })),
  );
  return (
    <DataTable
      label="All campaigns"
      rows={rows}
      rowTo={({ run }) => `/runs/${run.id}`}
      columns={[
        { header: 'Campaign', cell: ({ name }) => name },
        {
          header: 'Target',
          hideBelow: 900,
          cell: ({ targetVersion }) => versionName(targetVersion),
        },
        {
          header: 'Direction',
          width: 140,
          cell: ({ direction: { tone, reason, label } }) => (
            <Badge tone={tone} title={reason}>
              {label}
            </Badge>
          ),
        },
        {
          header: 'Attack success',
          width: 160,
          align: 'right',
          sortBy: ({ run }) => run.totals.attackSuccessRate?.value ?? -1,
          cell: ({ run }) => <Rate value={null} {...run.totals.attackSuccessRate} />,
        },
        {
          header: 'Utility',
          width: 160,
          align: 'right',
          cell: ({ run }) => <Rate value={null} {...run.totals.utility} />,
        },
        { header: 'Run', width: 90, align: 'right', cell: ({ run }) => <Time at={run.createdAt} /> },
      ]}
    />
  );
}
