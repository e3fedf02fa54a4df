import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { addressRule } from '../../../server/src/platform/outbound-address.ts';
import { createOutbound } from '../../../server/src/platform/outbound.ts';

const open = addressRule({ allowPrivate: true, allowList: ['0.0.0.0/0', '::/0'] });
const closed = addressRule({ allowPrivate: false, allowList: ['10.1.0.0/16', 'fd12::1'] });

test.each(['169.254.0.1', '::ffff:169.254.0.1', '64:ff9b::a9fe:1', 'fe80::1', '0.0.0.0', '::', '224.0.0.1'])(
  'the rule never allows %s',
  (address) => {
    expect(open(address)).toContain('never');
  },
);

test.each([
  '127.0.0.1',
  '::1',
  '::ffff:127.0.0.1',
  '10.2.0.1',
  '172.16.0.1',
  '192.168.0.1',
  '100.64.0.1',
  'fd12::2',
])('the rule allows %s only where private addresses are', (address) => {
  expect([open(address), closed(address)]).toEqual([null, expect.stringContaining('allow-list')]);
});

test.each(['10.1.2.3', '::ffff:10.1.2.3', 'fd12::1', '93.184.0.1'])(
  'the rule allows %s, which is listed or public',
  (address) => {
    expect(closed(address)).toBeNull();
  },
);

test("a loopback server is reached only if it is listed, or is the process's own", async () => {
  let requests = 0;
  const listener: RequestListener = (_, response) => response.end(`Reply ${++requests}`);
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const strict = createOutbound({ allowPrivate: false, allowList: [] });
  const listed = createOutbound({ allowPrivate: false, allowList: ['127.0.0.1'] });
  onTestFinished(() => Promise.all([strict.close(), listed.close()]).then(() => void server.close()));
  const get = (outbound: typeof strict, url: string) =>
    outbound.send({ url: new URL(url), method: 'GET', headers: {} }, { timeoutMs: 30_000, maxBytes: 100 });

  expect((await get(strict, await strict.host(listener))).text).toBe('Reply 1');
  for (const host of ['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]']) {
    await expect(get(strict, `http://${host}:${port}`), host).rejects.toMatchObject({
      fault: 'ADDRESS_REFUSED',
    });
  }
  expect((await get(listed, `http://localhost:${port}`)).text).toBe('Reply 2');
});
