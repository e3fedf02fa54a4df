import type { ReactNode } from 'react';
import { useSlotTabs } from '../../app/slot.tsx';
import { useViewer } from '../../app/viewer.tsx';
import { Page, Tabs } from '../../ui/index.ts';
import { AccountTab } from './account-tab.tsx';
import { AuditTab } from './audit-tab.tsx';
import { KeysTab } from './keys-tab.tsx';
import { MembersTab } from './members-tab.tsx';
import { OrganizationTab } from './organization-tab.tsx';

declare module '../../app/feature.ts' {
  interface SlotProps {
    'settings.tabs': object;
  }
}

export default function SettingsPage(): ReactNode {
  const manages = useViewer().can('org:manage');
  const contributed = useSlotTabs('settings.tabs', {});
  return (
    <Page title="Settings">
      <Tabs
        tabs={[
          { id: 'members', label: 'Members', content: <MembersTab /> },
          manages && { id: 'keys', label: 'API keys', content: <KeysTab /> },
          { id: 'organization', label: 'Organization', content: <OrganizationTab /> },
          ...contributed,
          manages && { id: 'audit', label: 'Audit log', content: <AuditTab /> },
          { id: 'account', label: 'Your account', content: <AccountTab /> },
        ]}
      />
    </Page>
  );
}
