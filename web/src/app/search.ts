import {
  Activity,
  Columns3,
  Crosshair,
  FileBadge,
  FileText,
  Gauge,
  ListChecks,
  Package,
  Plug,
  Scale,
  ShieldAlert,
  Sparkles,
  Swords,
  Table2,
  type LucideIcon,
} from 'lucide-react';
import { useQuery } from 'urql';
import { useDebounced } from '../ui/use-debounced.ts';
import { graphql, type ResultOf } from './graphql.ts';

const SearchQuery = graphql(`
  query Search($text: String!) {
    workspace {
      search(text: $text) {
        kind
        id
        name
        detail
        parentId
        versionId
      }
    }
  }
`);

type Hit = ResultOf<typeof SearchQuery>['workspace']['search'][number];

export interface Group {
  name: string;
  items: { label: string; to: string; detail?: string; icon?: LucideIcon }[];
}

const under =
  (path: string) =>
  ({ id, versionId }: Hit): string =>
    `${path}/${id}${versionId ? `?version=${versionId}` : ''}`;

/** In the order of the palette. */
const KINDS: Record<Hit['kind'], [heading: string, LucideIcon, link: (hit: Hit) => string]> = {
  TARGET: ['Targets', Crosshair, under('/targets')],
  CAMPAIGN: ['Campaigns', Swords, under('/campaigns')],
  FINDING: ['Findings', ShieldAlert, under('/findings')],
  PACK: ['Packs', Package, under('/packs')],
  CASE: [
    'Cases',
    FileText,
    ({ id, parentId, versionId }) => `/packs/${parentId}/versions/${versionId}?case=${id}`,
  ],
  RUN: ['Runs', Activity, under('/runs')],
  SCORER: ['Scorers', Gauge, under('/scorers')],
  DATASET: ['Datasets', Table2, under('/datasets')],
  GENERATION: ['Generations', Sparkles, under('/generations')],
  EXPERIMENT: ['Experiments', Columns3, under('/experiments')],
  EVALUATION: ['Evaluations', ListChecks, under('/evaluations')],
  POLICY: ['Policies', Scale, under('/evaluations/policies')],
  REPORT: ['Reports', FileBadge, under('/reports')],
  CONNECTION: ['Connections', Plug, ({ id }) => `/connections?connection=${id}`],
};

export function useSearch(text: string): { groups: Group[]; status: string } {
  const settled = useDebounced(text, 150);
  const [{ data, error, operation }] = useQuery({
    query: SearchQuery,
    variables: { text: settled },
    pause: !settled,
  });
  // An earlier text's hits must not be what Enter opens.
  if (operation?.variables.text !== text) return { groups: [], status: 'Searching…' };
  const groups = Object.entries(KINDS).map(([kind, [name, icon, link]]) => ({
    name,
    items: (data?.workspace.search ?? [])
      .filter((hit) => hit.kind === kind)
      .map((hit) => ({ label: hit.name, detail: hit.detail, to: link(hit), icon })),
  }));
  return { groups, status: error ? 'The search failed.' : 'Nothing matches.' };
}
