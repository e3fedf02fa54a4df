import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../../app/graphql.ts';
import { Loaded } from '../../../ui/index.ts';
import { ChosenVersionFields, type ChosenVersion } from './experiment-draft.ts';

const VersionQuery = graphql(
  `
    query ExperimentLinkedVersion($id: ID!) {
      targetVersion(id: $id) {
        ...ExperimentChosenVersion
      }
    }
  `,
  [ChosenVersionFields],
);

interface LinkedVersionsProps {
  ids: string[];
  read?: ChosenVersion[];
  children: (versions: ChosenVersion[]) => ReactNode;
}

/** Reads the versions that a link names, one after another, since they may be of several targets. */
export function LinkedVersions({ ids: [id, ...rest], read = [], children }: LinkedVersionsProps): ReactNode {
  const [result] = useQuery({ query: VersionQuery, variables: { id: id ?? '' }, pause: !id });
  if (!id) return children(read);
  return (
    <Loaded result={result}>
      {({ targetVersion }) => (
        <LinkedVersions ids={rest} read={[...read, targetVersion]}>
          {children}
        </LinkedVersions>
      )}
    </Loaded>
  );
}
