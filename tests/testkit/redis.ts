import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { afterFile, tempDir } from './cleanup.ts';
import { waitFor } from './wait-for.ts';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A Redis on loopback that keeps nothing on disk, so that it comes back empty from `restart`. */
export async function startRedis() {
  const port = await freePort();
  async function launch() {
    const child = spawn('redis-server', ['--port', `${port}`, '--bind', '127.0.0.1', '--save', ''], {
      cwd: tempDir(),
    });
    let output = '';
    child.stdout.on('data', (text) => (output += text));
    await waitFor(() => output.includes('Ready to accept connections'));
    return () => child.kill('SIGKILL') && once(child, 'exit');
  }
  let kill = await launch();
  afterFile(() => kill());
  return {
    url: `redis://127.0.0.1:${port}`,
    async restart() {
      await kill();
      kill = await launch();
    },
  };
}
