import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../../app/graphql.ts';
import { formatDateTime, MultiSelect, SelectField, type Bound, type Option } from '../../../ui/index.ts';

const VersionsQuery = graphql(`
  query ExperimentTargetVersions($id: ID!) {
    target(id: $id) {
      name
      versions(first: 200) {
        nodes {
          id
          number
          createdAt
          createdBy {
            name
          }
        }
      }
    }
  }
`);

interface VersionsFieldProps extends Bound<string[]> {
  targets: { id: string; name: string }[];
  initialTargetId: string;
}

/** Versions in the order chosen. Those of one target stay chosen when another target is browsed. */
export function VersionsField({ targets, initialTargetId, ...field }: VersionsFieldProps): ReactNode {
  const [targetId, setTargetId] = useState(initialTargetId);
  const [carried, setCarried] = useState<Option[]>([]);
  const [{ data }] = useQuery({ query: VersionsQuery, variables: { id: targetId }, pause: !targetId });
  const own = (data?.target.versions.nodes ?? []).map(({ id, number, createdAt, createdBy }) => ({
    value: id,
    label: `${data?.target.name} v${number}`,
    description: `${formatDateTime(createdAt)} · ${createdBy.name}`,
  }));
  const options = [...carried.filter(({ value }) => !own.some((option) => option.value === value)), ...own];
  return (
    <>
      <SelectField
        label="Target"
        placeholder={targetId ? undefined : 'Choose a target…'}
        options={targets.map(({ id, name }) => ({ value: id, label: name }))}
        value={targetId}
        onChange={(id) => {
          setCarried(options.filter(({ value }) => field.value.includes(value)));
          setTargetId(id);
        }}
      />
      <MultiSelect
        label="Versions"
        hint="From two to eight, of one target or several. The others are measured against the first."
        options={options}
        {...field}
      />
    </>
  );
}
