import { Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { Badge, DataTable, Empty, Loaded, usePaging, useUrlPatch, useUrlState } from '../../ui/index.ts';
import { ConnectionForm } from './connection-form.tsx';
import { ConnectionPanel } from './connection-panel.tsx';
import { ConnectionFields, kindLabel, PresetFields, type Connection } from './connection.ts';

const ConnectionsQuery = graphql(
  `
    query Connections($first: Int, $after: String) {
      connections(first: $first, after: $after) {
        nodes {
          ...ConnectionFields
        }
        pageInfo {
          hasNextPage
          endCursor
        }
        totalCount
      }
      connectionPresets {
        ...PresetFields
      }
    }
  `,
  [ConnectionFields, PresetFields],
);

function Attention({ connection: { pausedUntil, models } }: { connection: Connection }): ReactNode {
  if (pausedUntil) return <Badge tone="warning">Rate-limited</Badge>;
  if (models.length === 0) return <Badge tone="warning">No model</Badge>;
  return models.some(({ price }) => !price) ? (
    <Badge tone="warning">Needs a price</Badge>
  ) : (
    <Badge>Priced</Badge>
  );
}

export function ConnectionList({ create }: { create: ReactNode }): ReactNode {
  const paging = usePaging();
  const [guided] = useUrlState('guide');
  const navigate = useNavigate();
  const patch = useUrlPatch();
  const [openId, setOpenId] = useUrlState('connection');
  const [creating] = useUrlState('new');
  const [editing, setEditing] = useUrlState('edit');
  const [result] = useQuery({ query: ConnectionsQuery, variables: paging.variables });
  const closeForm = (connection = openId): void => patch({ new: null, edit: null, connection });
  return (
    <Loaded result={result}>
      {({ connections, connectionPresets: presets }) => {
        const open = connections.nodes.find(({ id }) => id === openId);
        return (
          <>
            <DataTable
              label="Connections"
              rows={connections}
              paging={paging}
              onOpen={({ id }) => setOpenId(id)}
              activeId={openId}
              empty={
                <Empty icon={Plug} title="No model is connected yet" action={create}>
                  Connect a hosted provider, or a local server such as Ollama or llama.cpp. Redoubt calls only
                  what you connect.
                </Empty>
              }
              columns={[
                { header: 'Name', cell: ({ name }) => name },
                {
                  header: 'Provider',
                  width: 200,
                  hideBelow: 700,
                  cell: ({ kind }) => kindLabel(kind, presets),
                },
                {
                  header: 'Base URL',
                  hideBelow: 900,
                  cell: ({ baseUrl }) => <span className="mono muted">{baseUrl}</span>,
                },
                {
                  header: 'Models',
                  cell: ({ models }) => (
                    <span className="mono">{models.map(({ model }) => model).join(', ')}</span>
                  ),
                },
                { header: 'State', width: 130, cell: (connection) => <Attention connection={connection} /> },
              ]}
            />
            {open && (
              <ConnectionPanel
                key={open.id}
                connection={open}
                presets={presets}
                onEdit={() => setEditing('1')}
                onClose={() => setOpenId(null)}
              />
            )}
            {(creating ?? (editing && open)) && (
              <ConnectionForm
                connection={creating ? undefined : open}
                presets={presets}
                onSaved={guided ? () => void navigate('/start') : closeForm}
                onClose={() => closeForm()}
              />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
