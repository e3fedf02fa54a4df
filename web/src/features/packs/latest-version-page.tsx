import type { ReactNode } from 'react';
import { Navigate, useParams } from 'react-router';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { Loaded, useUrlState } from '../../ui/index.ts';
import { versionPath } from './vocabulary.ts';

const LatestQuery = graphql(`
  query LatestPackVersion($id: ID!) {
    riskPack(id: $id) {
      id
      latestVersion {
        id
      }
    }
  }
`);

/** A review always has one exact version in its address, so a newer one never slips under the reviewer. */
export default function LatestVersionPage(): ReactNode {
  const { id = '' } = useParams();
  const [versionId] = useUrlState('version');
  const [result] = useQuery({ query: LatestQuery, variables: { id } });
  return (
    <Loaded result={result}>
      {({ riskPack: pack }) => (
        <Navigate replace to={versionPath({ id: versionId ?? pack.latestVersion.id, pack })} />
      )}
    </Loaded>
  );
}
