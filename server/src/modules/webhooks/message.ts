import { createHmac, randomBytes } from 'node:crypto';
import type { WebhookDelivery } from '../../generated/prisma/client.ts';

export const EVENTS = ['run.finished', 'finding.severe'] as const;
export const TEST_EVENT = 'webhook.test';

const SECRET_PREFIX = 'whsec_';
const PAGES: Record<string, string> = { 'run.finished': 'runs', 'finding.severe': 'findings' };

export function newSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString('base64');
}

/** Ids, names and counts. No attack text and no reply is ever sent. */
export function bodyOf(
  { event, createdAt, organizationId, data }: WebhookDelivery,
  publicUrl: string,
): string {
  const fields = data as { id: string };
  const url = PAGES[event] && `${publicUrl}/red-team/${PAGES[event]}/${fields.id}`;
  return JSON.stringify({ type: event, timestamp: createdAt, organizationId, data: { ...fields, url } });
}

/** The headers of Standard Webhooks, so that its libraries verify a delivery. */
export function signedHeaders(secret: string, id: string, body: string, at: Date): Record<string, string> {
  const timestamp = String(Math.floor(at.getTime() / 1000));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` };
}
