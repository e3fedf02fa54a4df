import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useViewer } from '../../app/viewer.tsx';
import { Button, Page, Tabs, useUrlState } from '../../ui/index.ts';
import { ConnectionList } from './connection-list.tsx';
import { ProfileList } from './profile-list.tsx';

export default function ConnectionsPage(): ReactNode {
  const { lacks } = useViewer();
  const [tab] = useUrlState('tab');
  const [, setCreating] = useUrlState('new');
  const create = (
    <Button
      variant="primary"
      icon={Plus}
      closedBecause={lacks('org:manage')}
      onClick={() => setCreating('1')}
    >
      {tab === 'profiles' ? 'New routing profile' : 'New connection'}
    </Button>
  );
  return (
    <Page
      title="Connections"
      description="The model servers that Redoubt may call, and what their calls cost."
      actions={create}
    >
      <Tabs
        tabs={[
          { id: 'connections', label: 'Connections', content: <ConnectionList create={create} /> },
          { id: 'profiles', label: 'Routing profiles', content: <ProfileList create={create} /> },
        ]}
      />
    </Page>
  );
}
