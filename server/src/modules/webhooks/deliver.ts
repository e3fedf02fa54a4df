import type { Webhook, WebhookDelivery } from '../../generated/prisma/client.ts';
import type { Platform } from '../../platform/context.ts';
import { OutboundError } from '../../platform/outbound-error.ts';
import { bodyOf, signedHeaders } from './message.ts';

const LIMITS = { timeoutMs: 10_000, maxBytes: 1024 * 1024 };

/** After each failed attempt. They add up to a little over a day. */
const WAITS_IN_SECONDS = [5, 60, 300, 1800, 2 * 3600, 5 * 3600, 10 * 3600, 10 * 3600];

type Outcome = Pick<WebhookDelivery, 'responseStatus' | 'error'>;

/** The reply's body is dropped, so that a webhook is no way to read another server. */
async function post(
  { config, outbound, vault }: Platform,
  webhook: Webhook,
  delivery: WebhookDelivery,
): Promise<Outcome> {
  const body = bodyOf(delivery, config.publicUrl);
  const signed = signedHeaders(vault.open(webhook.sealedSecret, webhook.id), delivery.id, body, new Date());
  const headers = { 'content-type': 'application/json', 'user-agent': 'Redoubt', ...signed };
  try {
    const { status } = await outbound.send(
      { url: new URL(webhook.url), method: 'POST', headers, body },
      LIMITS,
    );
    const advice = status < 400 ? ' Redirects are not followed.' : '';
    return {
      responseStatus: status,
      error: status < 300 ? null : `The endpoint answered ${status}.${advice}`,
    };
  } catch (error) {
    if (error instanceof OutboundError) return { responseStatus: null, error: error.message };
    throw error;
  }
}

/** Makes one attempt and records it. Returns whether it was accepted. */
export async function deliver(
  platform: Platform,
  webhook: Webhook,
  delivery: WebhookDelivery,
): Promise<boolean> {
  const outcome = await post(platform, webhook, delivery);
  const wait = outcome.error ? WAITS_IN_SECONDS[delivery.attempts] : undefined;
  const now = Date.now();
  await platform.db.webhookDelivery.updateMany({
    where: { id: delivery.id, state: 'PENDING' },
    data: {
      ...outcome,
      state: wait ? 'PENDING' : outcome.error ? 'FAILED' : 'SUCCEEDED',
      attempts: { increment: 1 },
      lastAttemptAt: new Date(now),
      nextAttemptAt: wait ? new Date(now + wait * 1000) : null,
    },
  });
  if (outcome.error) {
    platform.log.warn(
      { deliveryId: delivery.id, reason: outcome.error, retryInSeconds: wait },
      'A webhook failed.',
    );
  }
  return !outcome.error;
}
