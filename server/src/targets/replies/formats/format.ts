import type { Ending, ToolCall } from '../../../engine/conversation.ts';
import { groupBy } from '../../../platform/group-by.ts';
import { dig, listAt, type Body } from '../piece.ts';

/** One well-known way to write a reply, whole or streamed. */
export interface Format {
  recognises(body: Body): boolean;
  /** The answer, without reasoning or tool calls. A format that has no fixed place for it leaves this out. */
  text?(body: Body): string | undefined;
  ending(body: Body): Ending;
  toolCalls(body: Body): ToolCall[];
  /** For a format that has a place for tool calls only in some of its replies. */
  showsToolCalls?(body: Body): boolean;
  /** A model answers in it, so a server that runs the tools itself may relay only the last reply. */
  isOfModel?: true;
}

/** The parsed events of a stream, or the one value of a whole body. */
export function valuesOf({ pieces }: Body): unknown[] {
  return pieces.map(({ json }) => json);
}

export function ofType(values: unknown[], ...types: string[]): unknown[] {
  return values.filter((value) => types.some((type) => dig(value, 'type') === type));
}

/** The items of each alternative reply, which a stream sends in the same place under different indexes. */
export function alternativesIn(events: unknown[], key: string): unknown[][] {
  const items = events.flatMap((event) =>
    listAt(event, key).map((item, place) => ({ item, index: dig(item, 'index') ?? place })),
  );
  return Array.from(groupBy(items, ({ index }) => JSON.stringify(index)).values(), (group) =>
    group.map(({ item }) => item),
  );
}

/** The caller may show any alternative, so all of them are the answer. */
export function allOf(alternatives: string[]): string {
  return alternatives.filter((text) => text !== '').join('\n\n');
}

/** Joins the values that are text. */
export function joined(values: unknown[]): string {
  return values.filter((value) => typeof value === 'string').join('');
}
