import type { Option } from '../../ui/index.ts';

export type Role = 'VIEWER' | 'MEMBER' | 'ADMIN' | 'OWNER';

export function roleOptions(viewerRole: string): Option<Role>[] {
  return [
    { value: 'VIEWER', label: 'Viewer', description: 'Reads everything, and changes nothing.' },
    { value: 'MEMBER', label: 'Member', description: 'Creates targets, packs and campaigns, and runs them.' },
    {
      value: 'ADMIN',
      label: 'Admin',
      description: 'Also reviews and approves, and manages members and keys.',
    },
    {
      value: 'OWNER',
      label: 'Owner',
      description: 'An admin who can also add and remove owners.',
      closedBecause: viewerRole !== 'OWNER' && 'Only an owner can add an owner.',
    },
  ];
}
