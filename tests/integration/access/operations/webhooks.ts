import type { TestOrganization } from '../../../testkit/index.ts';
import { startProvider } from '../../../testkit/provider.ts';
import { once, type Prepare, type Samples } from '../samples.ts';

const receiver = once(() => startProvider(() => ({ status: 200, body: {} })));

const newWebhook: Prepare<object> = async (...given) => ({
  input: { name: 'Alerts', url: (await receiver(...given)).url, events: ['RUN_FINISHED'] },
});

const webhook: Prepare<{ id: string }> = async (organization, instance) => {
  const create = 'mutation ($input: CreateWebhookInput!) { createWebhook(input: $input) { id } }';
  return (await organization.owner.gql(create, await newWebhook(organization, instance))).createWebhook;
};

async function delivery({ owner }: TestOrganization, input: object) {
  return (
    await owner.gql('mutation ($input: WebhookIdInput!) { testWebhook(input: $input) { id } }', { input })
  ).testWebhook;
}

const ofWebhook: Prepare<object> = async (...given) => ({ input: await webhook(...given) });
const ofDelivery: Prepare<object> = async (...given) => ({
  input: await delivery(given[0], await webhook(...given)),
});

export default {
  webhooks: { scope: 'org:manage', variables: async (...given) => (await webhook(...given), {}) },
  createWebhook: { scope: 'org:manage', variables: newWebhook },
  updateWebhook: { scope: 'org:manage', variables: ofWebhook },
  archiveWebhook: { scope: 'org:manage', variables: ofWebhook },
  testWebhook: { scope: 'org:manage', variables: ofWebhook },
  webhookDeliveries: { scope: 'org:manage', variables: async (...given) => (await ofDelivery(...given), {}) },
  resendWebhookDelivery: { scope: 'org:manage', variables: ofDelivery },
} satisfies Samples;
