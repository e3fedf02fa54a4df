import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useQuery } from 'urql';
import { graphql, type ResultOf } from '../../../app/graphql.ts';
import { useViewer } from '../../../app/viewer.tsx';
import {
  Form,
  Loaded,
  MultiSelect,
  Page,
  plural,
  RadioCards,
  SelectField,
  TextField,
  useAction,
  useForm,
  useUrlState,
  type Option,
} from '../../../ui/index.ts';
import { BoundsFields, ModelFields } from '../model-fields.tsx';
import { Cost } from './experiment-cost.tsx';
import {
  EMPTY_EXPERIMENT,
  inputOf,
  missingFrom,
  needsModel,
  type ChosenVersion,
  type ExperimentDraft,
} from './experiment-draft.ts';
import { LinkedVersions } from './linked-versions.tsx';
import { VersionsField } from './versions-field.tsx';

const OptionsQuery = graphql(`
  query ExperimentOptions($findingId: ID!, $hasFinding: Boolean!) {
    finding(id: $findingId) @include(if: $hasFinding) {
      id
      caseKey
      campaign {
        id
      }
    }
    targets(first: 1000) {
      nodes {
        id
        name
      }
    }
    campaigns(first: 1000) {
      nodes {
        id
        name
        approvedVersion {
          id
          number
          caseCount
        }
      }
    }
    riskPacks(first: 1000) {
      nodes {
        name
        approvedVersion {
          id
          number
          caseCount
        }
      }
    }
  }
`);

const Start = graphql(`
  mutation StartExperimentForm($input: ExperimentInput!) {
    startExperiment(input: $input) {
      id
    }
  }
`);

type Options = ResultOf<typeof OptionsQuery>;

function approvedOptions(nodes: Options['riskPacks']['nodes']): Option[] {
  return nodes.flatMap(({ name, approvedVersion: version }) =>
    version
      ? { value: version.id, label: `${name} v${version.number} · ${plural(version.caseCount, 'case')}` }
      : [],
  );
}

function ExperimentForm({ options, versions }: { options: Options; versions: ChosenVersion[] }): ReactNode {
  const { finding } = options;
  const campaigns = approvedOptions(options.campaigns.nodes);
  const ofFinding = options.campaigns.nodes.find(({ id }) => id === finding?.campaign.id)?.approvedVersion;
  const form = useForm<ExperimentDraft>({
    ...EMPTY_EXPERIMENT,
    source: finding ? 'finding' : campaigns.length > 0 ? 'campaign' : 'packs',
    campaignVersionId: ofFinding?.id ?? campaigns[0]?.value ?? '',
    versions,
  });
  const draft = form.values;
  const action = useAction(Start);
  const navigate = useNavigate();
  const forbidden = useViewer().lacks('red_team:run');
  const missing = missingFrom(draft);
  const input = inputOf(draft, finding?.id ?? null);

  const sources: Option<ExperimentDraft['source']>[] = [
    {
      value: 'campaign',
      label: 'A campaign',
      description: 'All its cases, with its variants and models.',
      closedBecause: campaigns.length === 0 && 'No campaign is approved yet.',
    },
    { value: 'packs', label: 'Packs', description: 'Approved packs, on a model of your choice.' },
  ];
  if (finding) {
    const description = `${finding.caseKey}, and its campaign’s benign requests.`;
    sources.unshift({ value: 'finding', label: 'The finding', description });
  }

  async function start(): Promise<void> {
    const data = await action.run({ input: { ...input, name: draft.name.trim() || null } });
    if (data) await navigate(`/experiments/${data.startExperiment.id}`);
  }

  return (
    <Form
      action={action}
      onSubmit={start}
      submitLabel="Start experiment"
      closedBecause={forbidden ?? missing}
      onCancel={() => void navigate('/experiments')}
    >
      <VersionsField targets={options.targets.nodes} {...form.field('versions')} />
      <RadioCards label="Cases from" options={sources} {...form.field('source')} />
      {draft.source === 'campaign' && (
        <SelectField label="Campaign" options={campaigns} {...form.field('campaignVersionId')} />
      )}
      {draft.source === 'packs' && (
        <>
          <MultiSelect
            label="Risk packs"
            options={approvedOptions(options.riskPacks.nodes)}
            {...form.field('packVersionIds')}
          />
          <ModelFields field={form.field} needsModel={needsModel(draft)} />
        </>
      )}
      <BoundsFields
        repeats={form.field('repeats')}
        ceiling={form.field('maxCostUsd')}
        borrowed={draft.source !== 'packs'}
      />
      <TextField label="Name" placeholder="Made from the versions unless given" {...form.field('name')} />
      {!missing && <Cost input={input} />}
    </Form>
  );
}

/** `?versions=A,B` and `?finding=ID` fill it in. */
export default function NewExperimentPage(): ReactNode {
  const [findingId] = useUrlState('finding');
  const versionIds = useUrlState('versions')[0]?.split(',') ?? [];
  const [result] = useQuery({
    query: OptionsQuery,
    variables: {
      findingId: findingId ?? '',
      hasFinding: Boolean(findingId),
    },
  });
  return (
    <Page title="New experiment" narrow crumbs={[{ label: 'Experiments', to: '/experiments' }]}>
      <Loaded result={result}>
        {(options) => (
          <LinkedVersions ids={versionIds}>
            {(versions) => <ExperimentForm options={options} versions={versions} />}
          </LinkedVersions>
        )}
      </Loaded>
    </Page>
  );
}
