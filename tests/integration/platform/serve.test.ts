import { expect, test } from 'vitest';
import { startInstance, spawnServe, tempDir } from '../../testkit/index.ts';

test('serves from a data folder, and stops cleanly', async () => {
  const server = await spawnServe(['--data-dir', tempDir()]);
  expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
  expect(await server.stop()).toMatchObject({ code: 0 });
});

test('answers over HTTP and WebSocket', async () => {
  const { owner } = await (await startInstance()).organization();
  expect(await owner.gql('{ __typename }')).toEqual({ __typename: 'Query' });
  expect(await owner.subscribe('{ __typename }').all()).toEqual([{ __typename: 'Query' }]);
  expect(await owner.error('{ nothing }')).toMatchObject({ code: 'VALIDATION_ERROR' });
});
