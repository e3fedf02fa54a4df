import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { Loaded } from '../../ui/index.ts';
import { OverviewQuery } from './operations.ts';
import { Overview } from './overview.tsx';
import StartPage from './start-page.tsx';

export default function HomePage(): ReactNode {
  const [result] = useQuery({ query: OverviewQuery });
  return (
    <Loaded result={result}>
      {(data) => (data.workspace.testedCampaigns.length > 0 ? <Overview {...data} /> : <StartPage />)}
    </Loaded>
  );
}
