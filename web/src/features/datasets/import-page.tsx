import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import {
  Checkbox,
  Disclosure,
  failureOf,
  FailureNotice,
  FileDrop,
  Form,
  Loading,
  Notice,
  Page,
  plural,
  TextField,
  useAction,
  useDebounced,
  useForm,
  useUrlState,
  type TextFile,
} from '../../ui/index.ts';
import { AssertionsField } from './assertions-field.tsx';
import { assertionFrom, type AssertionDraft } from './entry-draft.ts';
import { DATASETS_CRUMB } from './entry.ts';
import { ImportPreview, PreviewQuery } from './import-preview.tsx';

const ImportDataset = graphql(`
  mutation ImportDatasetFile($input: ImportDatasetInput!) {
    importDataset(input: $input) {
      dataset {
        id
      }
    }
  }
`);

const NameQuery = graphql(`
  query DatasetName($id: ID!) {
    dataset(id: $id) {
      name
    }
  }
`);

interface Draft {
  file: TextFile | null;
  name: string;
  defaults: AssertionDraft[];
  replaceAll: boolean;
  skipRejected: boolean;
}

function ImportForm({ datasetId }: { datasetId: string | null }): ReactNode {
  const form = useForm<Draft>({ file: null, name: '', defaults: [], replaceAll: false, skipRejected: false });
  const { file: chosen, name, defaults, replaceAll, skipRejected } = form.values;
  const settled = useDebounced(defaults);
  const file = {
    name: chosen?.name ?? '',
    content: chosen?.text ?? '',
    defaultAssertions: settled.filter(({ value }) => value !== '').map(assertionFrom),
  };
  const [{ data, error, fetching }] = useQuery({ query: PreviewQuery, variables: { file }, pause: !chosen });
  const preview = chosen && !error ? data?.previewDatasetImport : undefined;
  const action = useAction(ImportDataset, { done: 'Entries imported' });
  const navigate = useNavigate();
  const suggested = file.name.replace(/\.\w+$/, '');

  function blocker(): string | false {
    if (!chosen) return 'Choose a file.';
    if (fetching || settled !== defaults) return 'Reading the file…';
    if (!preview?.accepted.length) return 'No row can be imported as it is.';
    return preview.rejected.length > 0 && !skipRejected && 'Mend the rejected rows, or leave them out.';
  }

  async function submit(): Promise<void> {
    const into = datasetId ? { datasetId } : { name: name || suggested };
    const done = await action.run({ input: { ...into, file, replaceAll, skipRejected } });
    if (done) await navigate(`/datasets/${done.importDataset.dataset.id}`);
  }

  return (
    <Form
      action={action}
      submitLabel={preview ? `Import ${plural(preview.accepted.length, 'entry', 'entries')}` : 'Import'}
      closedBecause={blocker()}
      onSubmit={submit}
    >
      <FileDrop
        label="Dataset file"
        hint="CSV, JSON Lines, JSON or YAML. The columns contains, not_contains, regex, exact_match and judge are assertions. Others, such as input, are variables."
        maxMegabytes={20}
        value={chosen}
        onChange={(next) => form.set({ file: next, skipRejected: false })}
      />
      {chosen && (
        <Disclosure summary="Assertions for rows that have none" open={preview?.accepted.length === 0}>
          <AssertionsField label="They pass if the reply" {...form.field('defaults')} />
        </Disclosure>
      )}
      {chosen && error && <FailureNotice failure={failureOf(error)} />}
      {preview ? <ImportPreview {...preview} /> : fetching && <Loading />}
      {preview && preview.accepted.length > 0 && (
        <>
          {preview.rejected.length > 0 && (
            <Checkbox label="Leave the rejected rows out" {...form.field('skipRejected')} />
          )}
          {datasetId ? (
            <Checkbox
              label="Keep only this file’s entries"
              hint="Otherwise they are added, or replace those with the same key."
              {...form.field('replaceAll')}
            />
          ) : (
            <TextField
              label="Dataset name"
              placeholder={suggested}
              hint="The name of an existing dataset adds a version to it."
              {...form.field('name')}
            />
          )}
        </>
      )}
    </Form>
  );
}

export default function ImportPage(): ReactNode {
  const refusal = useViewer().lacks('red_team:run');
  const [datasetId] = useUrlState('dataset');
  const [{ data }] = useQuery({ query: NameQuery, variables: { id: datasetId ?? '' }, pause: !datasetId });
  const into = data && datasetId ? [{ label: data.dataset.name, to: `/datasets/${datasetId}` }] : [];
  return (
    <Page
      narrow
      title="Import a file"
      crumbs={[DATASETS_CRUMB, ...into]}
      description="Nothing is stored until you have seen its rows."
    >
      {refusal ? <Notice>{refusal}</Notice> : <ImportForm datasetId={datasetId} />}
    </Page>
  );
}
