import type { ReactNode } from 'react';
import { Loaded, Page } from '../../ui/index.ts';
import { draftOf } from './target-draft.ts';
import { TargetForm } from './target-form.tsx';
import { targetLink } from './target-version.ts';
import { useTarget } from './use-target.ts';

export default function EditTargetPage(): ReactNode {
  return (
    <Loaded result={useTarget()}>
      {({ target, targetVersion }) => {
        const base = targetVersion ?? target.latestVersion;
        return (
          <Page
            title="Edit"
            narrow
            crumbs={[
              { label: 'Targets', to: '/targets' },
              { label: base.target.name, to: targetLink(base) },
            ]}
            description={`Version ${base.number} stays as it is, and so do the campaigns that are bound to it.`}
          >
            <TargetForm initial={draftOf(base)} base={base} />
          </Page>
        );
      }}
    </Loaded>
  );
}
