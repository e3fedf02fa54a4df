import { describeApplication, mapDeclaredTexts } from '../application.ts';
import type { TargetKind } from '../kind.ts';
import { connectingBy } from '../web/connect.ts';
import { loginAddresses } from '../web/login-schema.ts';
import { describePlanting, plantingAddresses } from '../web/planting-schema.ts';
import { socketChannels } from './channel.ts';
import type { SocketTarget } from './schema.ts';

export const socketKind: TargetKind<SocketTarget> = {
  describe(target) {
    const { url, body, conversation, toolCallsPath } = target;
    return describeApplication(
      target,
      { url, body },
      {
        holdsConversation: conversation !== undefined,
        takesHistory: conversation?.by === 'history',
        showsToolCalls: toolCallsPath !== undefined,
        ...describePlanting(target),
      },
    );
  },
  plainConversation: 'connection',
  mapSecretTexts: mapDeclaredTexts,
  addresses: ({ url, login, conversation, ingest, memory }) => [
    url,
    ...loginAddresses(login),
    ...(conversation?.open ? [conversation.open.url] : []),
    ...plantingAddresses({ ingest, memory }),
  ],
  connect: connectingBy(socketChannels),
};
