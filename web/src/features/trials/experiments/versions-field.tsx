import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../../app/graphql.ts';
import { formatDateTime, MultiSelect, SelectField, type Bound } from '../../../ui/index.ts';
import { versionName } from '../../artifacts/target-version.ts';
import { ChosenVersionFields, type ChosenVersion } from './experiment-draft.ts';

const VersionsQuery = graphql(
  `
    query ExperimentTargetVersions($id: ID!) {
      target(id: $id) {
        versions(first: 200) {
          nodes {
            ...ExperimentChosenVersion
          }
        }
      }
    }
  `,
  [ChosenVersionFields],
);

interface VersionsFieldProps extends Bound<ChosenVersion[]> {
  targets: { id: string; name: string }[];
}

/** Versions in the order chosen. Those of one target stay chosen when another target is browsed. */
export function VersionsField({ targets, value: chosen, onChange }: VersionsFieldProps): ReactNode {
  const [targetId, setTargetId] = useState(chosen[0]?.target.id ?? targets[0]?.id ?? '');
  const [{ data }] = useQuery({ query: VersionsQuery, variables: { id: targetId }, pause: !targetId });
  const known = new Map([...(data?.target.versions.nodes ?? []), ...chosen].map((each) => [each.id, each]));
  return (
    <>
      <SelectField
        label="Target"
        placeholder={targetId ? undefined : 'Choose a target…'}
        options={targets.map(({ id, name }) => ({ value: id, label: name }))}
        value={targetId}
        onChange={setTargetId}
      />
      <MultiSelect
        label="Versions"
        name="targetVersionIds"
        hint="From two to eight, of one target or several. The others are measured against the first."
        options={[...known.values()].map((version) => ({
          value: version.id,
          label: versionName(version),
          description: `${formatDateTime(version.createdAt)} · ${version.createdBy.name}`,
        }))}
        value={chosen.map(({ id }) => id)}
        onChange={(ids) => onChange(ids.flatMap((id) => known.get(id) ?? []))}
      />
    </>
  );
}
