import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useViewer } from '../../app/viewer.tsx';
import { Notice, Page, Tabs, useAction, useUrlState } from '../../ui/index.ts';
import { BuiltInPacks } from './built-in-packs.tsx';
import { CreatePack } from './operations.ts';
import type { Creation } from './creation.ts';
import { UploadForm } from './upload-form.tsx';
import { PACKS_CRUMB, versionPath } from './vocabulary.ts';
import { WriteForm } from './write-form.tsx';

function Source({ form: SourceForm }: { form: (creation: Creation) => ReactNode }): ReactNode {
  const action = useAction(CreatePack, { done: 'Cases stored for review' });
  const navigate = useNavigate();
  const create: Creation['create'] = async (input) => {
    const data = await action.run({ input });
    if (data) await navigate(versionPath(data.createRiskPack));
  };
  return <SourceForm action={action} create={create} />;
}

export default function NewPackPage(): ReactNode {
  const refusal = useViewer().lacks('red_team:run');
  const [packId] = useUrlState('pack');
  return (
    <Page
      narrow
      title={packId ? 'Upload a new version' : 'New risk pack'}
      crumbs={[PACKS_CRUMB]}
      description="Every case starts as proposed. Nothing runs until a reviewer approves it."
    >
      {refusal ? (
        <Notice>{refusal}</Notice>
      ) : packId ? (
        <Source form={UploadForm} />
      ) : (
        <Tabs
          param="from"
          tabs={[
            { id: 'built-in', label: 'Built-in', content: <Source form={BuiltInPacks} /> },
            { id: 'file', label: 'Upload a file', content: <Source form={UploadForm} /> },
            { id: 'form', label: 'Write a case', content: <Source form={WriteForm} /> },
          ]}
        />
      )}
    </Page>
  );
}
