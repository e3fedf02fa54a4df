import { graphql, type ResultOf } from '../../app/graphql.ts';
import { humanize, plural, type Option } from '../../ui/index.ts';
import type { CampaignVersion } from './campaign-version.ts';

export const FormOptionsQuery = graphql(`
  query CampaignFormOptions {
    riskPacks(first: 1000) {
      nodes {
        id
        name
        description
        approvedVersion {
          id
          number
          caseCount
        }
      }
    }
    scorers(first: 1000) {
      nodes {
        name
        description
        latestVersion {
          id
          number
          type
        }
      }
    }
    datasets(first: 1000) {
      nodes {
        name
        latestVersion {
          id
          number
          entryCount
        }
      }
    }
    transforms {
      name
      description
    }
  }
`);

export type FormOptions = Record<'packs' | 'scorers' | 'datasets' | 'transforms', Option[]>;

/** What the edited version binds stays on offer, though a newer version of it may exist. */
function withBound(newest: Option[], bound: Option[] = []): Option[] {
  return [...bound.filter(({ value }) => !newest.some((option) => option.value === value)), ...newest];
}

export function formOptionsOf(data: ResultOf<typeof FormOptionsQuery>, base?: CampaignVersion): FormOptions {
  const option = (
    name: string,
    version: { id: string; number: number },
    description = 'An earlier version',
  ): Option => ({
    value: version.id,
    label: `${name} v${version.number}`,
    description,
  });
  const packs = data.riskPacks.nodes
    .toSorted((a, b) => Number(!a.approvedVersion) - Number(!b.approvedVersion))
    .map(({ id, name, description, approvedVersion: version }) =>
      version
        ? option(name, version, [plural(version.caseCount, 'case'), description].filter(Boolean).join(' · '))
        : { value: id, label: name, closedBecause: 'Not approved yet. Review it under Packs.' },
    );
  const scorers = data.scorers.nodes.map(({ name, description, latestVersion }) =>
    option(name, latestVersion, `${humanize(latestVersion.type)} · ${description}`),
  );
  const datasets = data.datasets.nodes.map(({ name, latestVersion }) => option(name, latestVersion));
  const dataset = base?.datasetVersion;
  return {
    packs: withBound(
      packs,
      base?.packVersions.map((version) => option(version.pack.name, version)),
    ),
    scorers: withBound(
      scorers,
      base?.plan.scorers.map((version) => option(version.scorer.name, version)),
    ),
    datasets: withBound(datasets, dataset ? [option(dataset.dataset.name, dataset)] : []),
    transforms: data.transforms.map(({ name, description }) => ({ value: name, label: name, description })),
  };
}
