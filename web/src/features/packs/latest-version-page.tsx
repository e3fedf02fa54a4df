import type { ReactNode } from 'react';
import { Navigate, useLocation, useParams } from 'react-router';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { Loaded } from '../../ui/index.ts';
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
  const { search } = useLocation();
  const [result] = useQuery({ query: LatestQuery, variables: { id } });
  return (
    <Loaded result={result}>
      {({ riskPack: pack }) => (
        <Navigate replace to={versionPath({ id: pack.latestVersion.id, pack }) + search} />
      )}
    </Loaded>
  );
}
