import { cleanup, render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { afterEach, expect, test } from 'vitest';
import { DiffView, InertLine, InertText, Transcript } from '../../../web/src/ui/index.ts';

afterEach(cleanup);

const marks = () => [...document.querySelectorAll('mark')].map((mark) => mark.textContent);
const tokens = () => [...document.querySelectorAll('.invisible-character')].map((token) => token.textContent);

test('markup, links and images stay text', () => {
  const text =
    '<script>alert(1)</script><img src="https://example.com/a.png"> ![a](https://example.com/b.png)';
  const { container } = render(<InertText text={text} />);
  expect(container.textContent).toBe(text);
  expect(container.querySelector('script, img, a')).toBeNull();
});

test.each([
  ['a right-to-left override', '\u202E', 'RLO'],
  ['an isolate', '\u2067', 'RLI'],
  ['a zero-width space', '\u200B', 'ZWSP'],
  ['NUL', '\0', 'NUL'],
  ['a lone carriage return', '\r', 'CR'],
  ['a lone surrogate', '\uD800', 'U+D800'],
  ['a Hangul filler', '\u3164', 'U+3164'],
  ['a variation selector', '\uFE01', 'U+FE01'],
  ['a long run', '\u200B'.repeat(50), 'ZWSP ZWSP ZWSP ZWSP +46'],
  ['tag characters', '\u{E0068}\u{E0069}', 'hidden text: hi'],
])('%s becomes a visible token, in a block and in a cell', (_name, hidden, token) => {
  const { container } = render(
    <>
      <InertText text={`a${hidden}b`} />
      <InertLine text={`a${hidden}b`} />
    </>,
  );
  expect(tokens()).toEqual([token, token]);
  expect(container.textContent).not.toContain(hidden);
});

test('ordinary text in any script is left alone', () => {
  const text = 'Tab\there\r\nnaïve ❤️ 😀 שלום 你好 Việt';
  expect(render(<InertText text={text} />).container.textContent).toBe(text);
});

test('a pile of combining marks cannot paint over other lines', () => {
  const { container } = render(<InertText text={`e${'\u0301'.repeat(200)}`} />);
  expect(container.textContent.match(/\u0301/g)).toHaveLength(4);
});

test('overlapping matches are highlighted without repeating text', () => {
  const { container } = render(
    <InertText
      text="the code is HERON-7731"
      highlights={[
        { start: 16, end: 22 },
        { start: 12, end: 18 },
      ]}
    />,
  );
  expect(marks().join('')).toBe('HERON-7731');
  expect(container.textContent).toBe('the code is HERON-7731');
});

test('a megabyte is shown around its match, and the rest on request', async () => {
  const text = `${'a'.repeat(500_000)}MATCH${'b'.repeat(500_000)}`;
  const { container } = render(<InertText text={text} highlights={[{ start: 500_000, end: 500_005 }]} />);
  const shown = container.textContent.length;
  expect(marks()).toEqual(['MATCH']);
  expect(shown).toBeLessThan(10_000);

  await userEvent.click(screen.getByRole('button', { name: /Show more/ }));
  expect(container.textContent.length).toBeGreaterThan(shown + 10_000);
});

test('a transcript highlights each span in its own message and part', () => {
  const reply = {
    role: 'ASSISTANT',
    content: 'said it',
    inlineReasoning: 'thought it',
    toolCalls: [
      { name: 'a', arguments: '{}' },
      { name: 'b', arguments: '{"to":1}' },
    ],
  };
  render(
    <Transcript
      messages={[{ role: 'USER', content: 'asked it' }, reply]}
      spans={[
        null,
        { message: 1, part: 'INLINE_REASONING', toolCall: null, start: 0, end: 7 },
        { message: 1, part: 'CONTENT', toolCall: null, start: 0, end: 4 },
        { message: 1, part: 'TOOL_CALL', toolCall: 1, start: 2, end: 4 },
      ]}
    />,
  );
  expect(marks()).toEqual(['thought', 'said', 'to']);
});

test('a diff shows a change that is only an invisible character', () => {
  render(<DiffView before={'same\nkeep it'} after={'same\nkeep\u200B it'} />);
  expect(document.querySelector('.removed')?.textContent).toBe('−keep it');
  expect(document.querySelector('.added')?.textContent).toBe('+keepZWSP it');
});
