import { use, useState, type ReactNode } from 'react';
import { Button } from './button.tsx';
import { cx, plural } from './format.ts';
import { StaticContext } from './static.tsx';

export interface Range {
  start: number;
  end: number;
}

// Controls, format and bidirectional characters, lone surrogates, fillers, selectors and tags; and any pile of
// combining marks tall enough to paint over other lines. The selector that makes a symbol an emoji is spared.
const HIDDEN =
  /(?!\r\n|[\n\t]|(?<=\p{Emoji})\uFE0F)(?:[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800]|(?<=\p{M}{4})\p{M})/u;
const HIDDEN_RUNS = new RegExp(`((?:${HIDDEN.source})+)`, 'u');

const NAMES: Record<number, string> = {
  0x0: 'NUL',
  0xd: 'CR',
  0x1b: 'ESC',
  0xad: 'SHY',
  0x200b: 'ZWSP',
  0x200c: 'ZWNJ',
  0x200d: 'ZWJ',
  0x200e: 'LRM',
  0x200f: 'RLM',
  0x202a: 'LRE',
  0x202b: 'RLE',
  0x202c: 'PDF',
  0x202d: 'LRO',
  0x202e: 'RLO',
  0x2060: 'WJ',
  0x2066: 'LRI',
  0x2067: 'RLI',
  0x2068: 'FSI',
  0x2069: 'PDI',
  0xfeff: 'BOM',
};
const TAG_BASE = 0xe0000;
const NAMED_IN_A_RUN = 4;

function describe(run: string): string {
  const points = Array.from(run, (character) => character.codePointAt(0) ?? 0);
  // Tag characters mirror ASCII, and a model reads them as text.
  const tags = points.filter((point) => point >= TAG_BASE + 0x20 && point < TAG_BASE + 0x7f);
  const names = points
    .filter((point) => !(point >= TAG_BASE + 0x20 && point < TAG_BASE + 0x7f))
    .map((point) => NAMES[point] ?? `U+${point.toString(16).toUpperCase().padStart(4, '0')}`);
  const shown = names.slice(0, NAMED_IN_A_RUN);
  if (names.length > shown.length) shown.push(`+${names.length - shown.length}`);
  if (tags.length > 0)
    shown.push(`hidden text: ${tags.map((tag) => String.fromCharCode(tag - TAG_BASE)).join('')}`);
  return shown.join(' ');
}

/** The text, with a visible token in place of each run of characters that would not show. */
export function reveal(text: string): ReactNode[] {
  return text.split(HIDDEN_RUNS).map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <span key={index} className="invisible-character" title="Invisible in the original">
        {describe(piece)}
      </span>
    ),
  );
}

function marked(text: string, { start, end }: Range, highlights: readonly Range[]): ReactNode[] {
  const pieces: ReactNode[] = [];
  let position = start;
  for (const highlight of highlights.toSorted((a, b) => a.start - b.start)) {
    const from = Math.max(position, highlight.start);
    const to = Math.min(end, highlight.end);
    if (from >= to) continue;
    pieces.push(reveal(text.slice(position, from)), <mark key={from}>{reveal(text.slice(from, to))}</mark>);
    position = to;
  }
  return [...pieces, reveal(text.slice(position, end))];
}

/** Moves an index off the middle of a surrogate pair. */
function boundary(text: string, index: number): number {
  const within = Math.max(0, Math.min(text.length, index));
  return (text.codePointAt(within - 1) ?? 0) > 0xffff ? within + 1 : within;
}

const FIRST_SHOWN = 6000;
const LEAD_IN = 600;
const MORE = 20_000;

function Rest({ label, length, onShow }: { label: string; length: number; onShow: () => void }): ReactNode {
  const amount = plural(length, 'character');
  if (use(StaticContext)) return <small>[{amount} left out]</small>;
  return (
    <Button size="small" onClick={onShow}>
      {label} ({amount})
    </Button>
  );
}

interface InertTextProps {
  text: string;
  /** In UTF-16 units. */
  highlights?: readonly Range[];
  /** Without the frame. */
  bare?: boolean;
  /** In the page's typeface, for a sentence that a model wrote or that quotes one. */
  prose?: boolean;
}

/** The one viewer for attack text and model output. It interprets nothing, and shows long text around its first match. */
export function InertText({ text, highlights = [], bare, prose }: InertTextProps): ReactNode {
  const [more, setMore] = useState({ before: 0, after: 0 });
  const firstMatch = highlights.length > 0 ? Math.min(...highlights.map(({ start }) => start)) : 0;
  const anchor = text.length > FIRST_SHOWN && firstMatch > 2 * LEAD_IN ? firstMatch - LEAD_IN : 0;
  const shown = {
    start: boundary(text, anchor - more.before),
    end: boundary(text, anchor + FIRST_SHOWN + more.after),
  };
  return (
    <div className={cx('inert', !bare && 'framed', prose && 'prose')}>
      {shown.start > 0 && (
        <Rest
          label="Show earlier"
          length={shown.start}
          onShow={() => setMore({ ...more, before: more.before + MORE })}
        />
      )}
      <div className="inert-text" translate="no">
        {text === '' ? <span className="muted">(empty)</span> : marked(text, shown, highlights)}
      </div>
      {shown.end < text.length && (
        <Rest
          label="Show more"
          length={text.length - shown.end}
          onShow={() => setMore({ ...more, after: more.after + MORE })}
        />
      )}
    </div>
  );
}

const LINE_LENGTH = 300;

/** The start of untrusted text on one line, for a table cell. */
export function InertLine({ text }: { text: string | null | undefined }): ReactNode {
  const line = text?.slice(0, boundary(text, LINE_LENGTH)) ?? '';
  return (
    <bdi className="inert-line" translate="no">
      {reveal(line)}
    </bdi>
  );
}
