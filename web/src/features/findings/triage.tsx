import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { Button, Empty, NoMatches, useFilter } from '../../ui/index.ts';
import { FindingFilters, GROUPINGS, useFindingFilter } from './filters.tsx';
import { FindingTable } from './finding-table.tsx';
import './findings.css';
import { GroupTable } from './group-table.tsx';

const NOT_FILTERS = ['tab', 'group', 'open'];

export default function Triage({ campaignId }: { campaignId?: string }): ReactNode {
  const [params] = useSearchParams();
  const filter = useFindingFilter(campaignId);
  const group = useFilter('group', GROUPINGS).value;
  const empty = [...params.keys()].some((name) => !NOT_FILTERS.includes(name)) ? (
    <NoMatches />
  ) : (
    <Empty
      icon={ShieldCheck}
      title="No active findings"
      action={!campaignId && <Button to="/campaigns">Go to campaigns</Button>}
    >
      An attack that succeeds in a campaign run becomes a finding here.
    </Empty>
  );
  // A selection must not outlive the list that it was made in.
  const key = JSON.stringify([filter, group, params.get('after')]);
  return (
    <>
      <FindingFilters inCampaign={Boolean(campaignId)} />
      {group === 'case' || group === 'technique' ? (
        <GroupTable key={key} by={group} filter={filter} empty={empty} />
      ) : (
        <FindingTable key={key} filter={filter} empty={empty} />
      )}
    </>
  );
}
