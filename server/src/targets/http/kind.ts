import { describeApplication, mapDeclaredTexts } from '../application.ts';
import { placeholdersIn } from '../fill.ts';
import type { TargetKind } from '../kind.ts';
import { withProtocol } from '../protocols.ts';
import { connectingBy } from '../web/connect.ts';
import { loginAddresses } from '../web/login-schema.ts';
import { describePlanting, plantingAddresses } from '../web/planting-schema.ts';
import { httpChannels } from './channel.ts';
import type { HttpTarget } from './schema.ts';

export const httpKind: TargetKind<HttpTarget> = {
  describe(target) {
    const { url, protocol, conversation, toolCallsPath } = target;
    const { body } = withProtocol(target);
    const by = conversation?.by ?? (protocol && placeholdersIn(body).has('history') ? 'history' : undefined);
    return describeApplication(
      target,
      { url, body },
      {
        holdsConversation: by !== undefined,
        takesHistory: by === 'history',
        showsToolCalls: (protocol ?? toolCallsPath) !== undefined,
        ...describePlanting(target),
      },
    );
  },
  plainConversation: 'cookie',
  mapSecretTexts: mapDeclaredTexts,
  addresses: ({ url, login, conversation, poll, ingest, memory }) => [
    url,
    ...loginAddresses(login),
    ...[conversation?.open?.url, poll?.url].filter((each) => each !== undefined),
    ...plantingAddresses({ ingest, memory }),
  ],
  connect: connectingBy(httpChannels),
};
