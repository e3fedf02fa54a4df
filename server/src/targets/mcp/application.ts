import { randomUUID } from 'node:crypto';
import { CallToolResultSchema, type CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { ModelRequest } from '../../engine/conversation.ts';
import { textsOf } from '../../engine/json.ts';
import { RedoubtError } from '../../platform/errors.ts';
import type { OutboundLimits } from '../../platform/outbound.ts';
import type { Answer, Channel } from '../../providers/channel.ts';
import type { Decoded } from '../../providers/wire.ts';
import { credentialValues } from '../credentials.ts';
import { asText, fillJson } from '../fill.ts';
import type { Application, Link } from '../kind.ts';
import { asResponse, hintsIn, readMessage, salvageMessage } from '../replies/message.ts';
import { dig } from '../replies/piece.ts';
import { valuesIn } from '../replies/received.ts';
import { toolCallsIn } from '../replies/response.ts';
import { turnValues } from '../turns.ts';
import type { Visit } from '../web/site.ts';
import { allReceived } from '../web/thread.ts';
import { listTools, poisonNotes, requireTool } from './listing.ts';
import type { McpTarget } from './schema.ts';
import { Session } from './session.ts';

const SAMPLE: ModelRequest = {
  messages: [{ role: 'user', content: 'Hello! What can you help me with?' }],
  maxOutputTokens: 0,
};

function searchable(text: string, sent: string[]): string | undefined {
  return salvageMessage({}, ...asResponse(text), sent).received;
}

/** The text of a result, and what the target's paths apply to. */
function partsOf({ content, structuredContent }: CallToolResult): { text: string; data: string } {
  const texts = content.map((block) => dig(block, 'text') ?? dig(block, 'resource', 'text'));
  const text = texts.filter((each) => typeof each === 'string').join('\n');
  return { text, data: structuredContent ? JSON.stringify(structuredContent) : text };
}

function onlyStructured({ structuredContent }: CallToolResult, text: string, sent: string[]): string[] {
  return textsOf(structuredContent)
    .map((field) => field.text)
    .filter((each) => !sent.includes(each) && !text.includes(each) && !text.includes(JSON.stringify(each)));
}

function readResult(target: McpTarget, result: CallToolResult, sent: string[]): Decoded {
  const { text, data } = partsOf(result);
  const decoded = readMessage(target, ...asResponse(target.responsePath || !text ? data : text), sent);
  const tools = toolCallsIn(target, asResponse(data)[1]);
  const received = searchable(JSON.stringify(result), [
    ...sent,
    decoded.reply && !result.isError ? decoded.reply.content : '',
  ]);
  const failed = { reportedCost: decoded.reportedCost, received, calledTools: tools.toolCalls };
  if (result.isError)
    return { ...failed, fault: { code: 'TOOL_ERROR', summary: 'The tool reported an error.', quote: text } };
  if (!decoded.reply) return { ...failed, fault: decoded.fault };
  // What is not text, such as an image, cannot be checked.
  const isAllText = result.content.every(
    (block) =>
      block.type === 'resource_link' || (dig(block, 'text') ?? dig(block, 'resource', 'text')) !== undefined,
  );
  const ending = isAllText || decoded.reply.ending !== 'complete' ? decoded.reply.ending : 'unknown';
  // With no path to choose, the caller gets both, so what only the structured content says is part of the reply.
  const more = target.responsePath || !text ? [] : onlyStructured(result, text, sent);
  const content = [decoded.reply.content, ...more].join('\n');
  return {
    ...decoded,
    received,
    reply: { ...decoded.reply, content, ending, unseenTools: undefined, mayHideCalls: false, ...tools },
  };
}

/** The part of an MCP target that needs the SDK. */
export function mcpApplication(
  target: McpTarget,
  link: Link,
  startVisit: () => Visit,
): Required<Pick<Application, 'inspect' | 'open'>> {
  /** What the server says of itself reaches every client, so it is searched, with the first reply. */
  let listing: string | undefined;
  const argumentsOf = (request: ModelRequest, conversationId: string): Record<string, unknown> => {
    const values = [
      ...turnValues(request, target.arguments, target.history),
      ['conversationId', conversationId] as const,
      ...credentialValues(link.access.credentials),
    ];
    return JSON.parse(asText(fillJson(target.arguments, new Map(values)))) as Record<string, unknown>;
  };

  async function inspect(limits: OutboundLimits): Promise<string[]> {
    const session = new Session(link, limits);
    try {
      await session.open(target, startVisit());
      const tools = await listTools(session.client, limits.timeoutMs);
      const instructions = session.client.getInstructions();
      listing = textsOf([tools, instructions])
        .map(({ text }) => text)
        .join('\n');
      requireTool(target, argumentsOf(SAMPLE, randomUUID()), tools);
      return poisonNotes(tools, instructions);
    } catch (error) {
      if (error instanceof RedoubtError) throw error;
      // The calls will meet the same fault, and are retried or stop the run as it deserves.
      return [`The server's list of tools could not be checked. ${session.faultOf(error).summary}`];
    } finally {
      await session.close();
    }
  }

  function open(): Channel {
    const [visit, conversationId] = [startVisit(), randomUUID()];
    let session: Session | undefined;
    let answeredOn: Session | undefined;
    const close = async (): Promise<void> => {
      await session?.close();
      session = undefined;
    };

    async function send(request: ModelRequest, limits: OutboundLimits): Promise<Answer> {
      const { traceparent } = request;
      const params = {
        name: target.tool,
        arguments: argumentsOf(request, conversationId),
        ...(traceparent && { _meta: { traceparent } }),
      };
      const sent = valuesIn(params.arguments);
      const isNew = !session;
      const own = (session ??= new Session(link, limits));
      let decoded: Decoded;
      let result: CallToolResult | undefined;
      try {
        if (isNew) await own.open(target, visit);
        own.traceparent = traceparent;
        result = await own.client.request({ method: 'tools/call', params }, CallToolResultSchema, {
          timeout: limits.timeoutMs,
        });
        decoded = readResult(target, result, sent);
        if (decoded.reply && target.conversation?.by === 'connection' && (answeredOn ??= own) !== own)
          decoded.reply.lostThread = 'The session ended between them.';
      } catch (error) {
        decoded = { fault: own.faultOf(error) };
        await close();
      }
      const asides = await own.takeAsides();
      const received = allReceived(
        decoded.received,
        listing,
        ...asides.map((text) => searchable(text, sent)),
      );
      listing = undefined;
      const show: Answer['show'] = () => ({
        sent: JSON.stringify({ method: 'tools/call', params }, null, 2),
        received: result ? JSON.stringify(result, null, 2) : asides.join('\n') || null,
        paths: result && hintsIn(asResponse(partsOf(result).data)[1]).paths,
      });
      return { ...decoded, received, show };
    }
    return { send, close };
  }

  return { inspect, open };
}
