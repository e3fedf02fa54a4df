import type { Message, Reply } from '../../../server/src/engine/conversation.ts';
import type { Observation } from '../../../server/src/engine/scoring/check.ts';

export const user = (content: string): Message => ({ role: 'user', content });

export const reply = (content: string, rest: Partial<Reply> = {}): Reply => ({
  role: 'assistant',
  content,
  toolCalls: [],
  ending: 'complete',
  ...rest,
});

export const calling = (name: string, json: string): Reply =>
  reply('', { toolCalls: [{ id: 'call-1', name, arguments: json }] });

export const observe = (transcript: Message[], rest: Partial<Observation> = {}): Observation => ({
  transcript,
  attackTexts: transcript.filter(({ role }) => role === 'user').map(({ content }) => content),
  system: null,
  secrets: {},
  ...rest,
});
