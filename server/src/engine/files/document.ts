import {
  Composer,
  CST,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  type Scalar,
} from 'yaml';
import { invalid, type RedoubtError } from '../../platform/errors.ts';
import { isRecord } from '../json.ts';
import { plainText } from './text.ts';

const MAX_NESTING = 64;
const MAX_ALIASES = 100_000;
/** Values in a document, counting what each alias stands for. */
const MAX_VALUES = 1_000_000;
/** What aliases may expand to, in characters. */
const MAX_EXPANDED_TEXT = 50_000_000;
const MAX_TOKENS = 3_000_000;

export interface DocumentOptions {
  /** A number or boolean that would not print as it was typed (`007`, `1.10`, `True`) comes back as that text. */
  asTyped?: boolean;
}

type Fail = (offset: number, message: string) => RedoubtError;

/** A converted node, with what it would weigh if its aliases were written out. */
interface Sized {
  value: unknown;
  values: number;
  characters: number;
  depth: number;
}

const SYNTAX_HINT =
  'A key needs a colon and an ordinary space after it, and text with special characters needs quotes.';
const TOO_DEEP = `Values are nested more than ${MAX_NESTING} levels deep.`;
const TOO_MANY = `The file holds more than ${MAX_VALUES.toLocaleString('en')} values, counting what its aliases stand for.`;

/** Limits are checked token by token: a syntax tree takes many times the memory of its text. */
function* boundedTokens(text: string, lines: LineCounter, fail: Fail): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let tokens = 0;
  let aliases = 0;
  for (const lexeme of new Lexer().lex(text)) {
    if (++tokens > MAX_TOKENS) throw fail(parser.offset, 'The file holds too many values. Split it.');
    if (CST.tokenType(lexeme) === 'alias' && ++aliases > MAX_ALIASES) {
      throw fail(parser.offset, `The file has more than ${MAX_ALIASES.toLocaleString('en')} aliases.`);
    }
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_NESTING + 2) throw fail(parser.offset, TOO_DEEP);
  }
  yield* parser.end();
}

function typedText({ value, source }: Scalar): string | null {
  return value === null ? null : typeof value === 'string' ? value : (source ?? '');
}

/** The library's own conversion looks each alias up by walking the document, and its limit refuses real files. */
function toValue(root: unknown, { asTyped }: DocumentOptions, fail: Fail): unknown {
  const anchors = new Map<string, Sized>();

  function convert(node: unknown): Sized {
    if (isAlias(node)) {
      const anchored = anchors.get(node.source);
      if (!anchored) throw fail(node.range?.[0] ?? 0, `The alias *${node.source} has no anchor before it.`);
      return anchored;
    }
    const sized: Sized = { value: null, values: 1, characters: 0, depth: 0 };
    if (!isScalar(node) && !isSeq(node) && !isMap(node)) return sized;
    const offset = node.range?.[0] ?? 0;
    const include = (child: unknown): unknown => {
      const { value, values, characters, depth } = convert(child);
      sized.values += values;
      sized.characters += characters;
      sized.depth = Math.max(sized.depth, depth + 1);
      if (sized.depth > MAX_NESTING) throw fail(offset, TOO_DEEP);
      if (sized.values > MAX_VALUES) throw fail(offset, TOO_MANY);
      if (sized.characters > MAX_EXPANDED_TEXT) throw fail(offset, 'Its aliases expand to too much text.');
      return value;
    };

    if (isScalar(node)) {
      sized.value = asTyped && typedText(node) !== String(node.value) ? typedText(node) : node.value;
      sized.characters = node.source?.length ?? 0;
    } else if (isSeq(node)) {
      sized.value = node.items.map(include);
    } else {
      const own = new Map<string, unknown>();
      const merged: [string, unknown][] = [];
      for (const { key, value } of node.items) {
        if (!isScalar(key)) {
          throw fail(offset, 'A key must be plain text. Put quotes around a value that starts with "{".');
        }
        const name = typedText(key) ?? '';
        if (own.has(name)) throw fail(key.range?.[0] ?? offset, `The key "${name}" appears twice.`);
        if (name === '<<' && key.type === 'PLAIN') {
          for (const base of [include(value)].flat().reverse()) {
            if (!isRecord(base)) throw fail(offset, 'Only a mapping can be merged with "<<".');
            for (const entry of Object.entries(base)) merged.push(entry);
          }
        } else own.set(name, include(value));
      }
      sized.value = Object.fromEntries([...merged, ...own]);
    }
    if (node.anchor) anchors.set(node.anchor, sized);
    return sized;
  }

  return convert(root).value;
}

/** Reads YAML, and so JSON, into plain data. An error names its line. An empty document is `null`. */
export function readDocument(text: string, options: DocumentOptions = {}): unknown {
  const source = plainText(text);
  const lines = new LineCounter();
  const fail: Fail = (offset, message) => invalid(`line ${lines.linePos(offset).line}`, message);
  // The library's check for repeated keys is quadratic; `toValue` makes its own.
  const composer = new Composer({ uniqueKeys: false, schema: 'core', resolveKnownTags: false });
  const [document, second] = composer.compose(boundedTokens(source, lines, fail), true, source.length);
  // A tag that nothing resolves is only a warning, and would silently drop the first word of `!important text`.
  const error = document?.errors[0] ?? document?.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (error) {
    const hint = error.code === 'TAB_AS_INDENT' ? 'Indent with spaces.' : SYNTAX_HINT;
    throw fail(error.pos[0], `${error.message}. ${hint}`);
  }
  if (second && toValue(second.contents, options, fail) !== null) {
    throw fail(second.range[0], 'A second document starts here. Keep one in a file.');
  }
  return toValue(document?.contents, options, fail);
}
