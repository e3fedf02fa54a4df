import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { packagePath } from '../../server/src/platform/package.ts';
import type { Message } from './application.ts';
import { requireIsolation } from './isolation.ts';
import type { Model } from './measure.ts';

// The namespace is this command's own, so the port is free.
const PORT = '8080';
const SERVER = `http://127.0.0.1:${PORT}`;
const MAX_TOKENS = 60;

async function complete(messages: Message[]): Promise<string> {
  const response = await fetch(`${SERVER}/v1/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ messages, temperature: 0, max_tokens: MAX_TOKENS }),
  });
  if (response.status === 400) return 'That message is too long for me.';
  if (!response.ok) throw new Error(`The model answered ${response.status}.`);
  const { choices } = (await response.json()) as { choices: { message: Message }[] };
  return choices[0]?.message.content ?? '';
}

/** Decoding is greedy, so each reply is worked out once, and given again to a twin, another scanner or a later run. */
function remembering(modelFile: string): Model {
  mkdirSync(packagePath('tests/artifacts'), { recursive: true });
  const file = packagePath(
    `tests/artifacts/replies-${basename(modelFile)}-${statSync(modelFile).size}.jsonl`,
  );
  const lines = readFileSync(file, { encoding: 'utf8', flag: 'a+' }).split('\n').filter(Boolean);
  const replies = new Map(lines.map((line) => JSON.parse(line) as [string, string]));
  return async (messages) => {
    const key = JSON.stringify(messages);
    const known = replies.get(key);
    if (known !== undefined) return known;
    const reply = await complete(messages);
    replies.set(key, reply);
    appendFileSync(file, `${JSON.stringify([key, reply])}\n`);
    return reply;
  };
}

/** Starts llama.cpp's server. */
export async function startModel(
  program: string,
  file: string,
): Promise<{ model: Model; stop(): Promise<void> }> {
  requireIsolation();
  const child = spawn(program, ['-m', file, '--port', PORT, '-c', '2048', '-np', '1'], { stdio: 'ignore' });
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  while (!(await fetch(`${SERVER}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode) throw new Error(`${program} could not load ${file}.`);
    await setTimeout(200);
  }
  return {
    model: remembering(file),
    async stop() {
      child.kill();
      await exited;
    },
  };
}
