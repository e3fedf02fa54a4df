import { autocompletion, closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { graphql } from 'cm6-graphql';
import type { GraphQLSchema } from 'graphql';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';

const LOOKS = [
  EditorView.theme({
    '&': { height: '100%' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', fontSize: '12.5px' },
    '.cm-content': { caretColor: 'var(--text)' },
    '.cm-gutters': { background: 'var(--sunken)', color: 'var(--muted)', border: 'none' },
    '.cm-tooltip': { background: 'var(--raised)', border: '1px solid var(--border-strong)' },
    // The default underline is a data: image, which the content security policy refuses.
    '.cm-lintRange.cm-lintRange': { backgroundImage: 'none', textDecoration: 'underline wavy var(--danger)' },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, fontWeight: '600' },
      { tag: tags.comment, color: 'var(--muted)' },
      { tag: [tags.string, tags.number, tags.bool, tags.variableName], color: 'var(--info)' },
    ]),
  ),
];

// Typing over coloured text, Chromium would carry its colour on as an inline style, which the policy refuses.
const PLAIN_TYPING = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== 'insertText' || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type' });
    return true;
  },
});

interface EditorProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  onRun: () => void;
  /** Makes it a GraphQL editor, with completion and checking. */
  schema?: GraphQLSchema;
}

export function Editor({ label, value, onChange, onRun, schema }: EditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const change = useEffectEvent(onChange);
  const run = useEffectEvent(onRun);

  useEffect(() => {
    if (!host.current) return;
    // In a shadow root CodeMirror adopts its style sheet. Elsewhere it adds a style element, which the policy refuses.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: 'open' });
    const editor = new EditorView({
      root,
      parent: root,
      extensions: [
        LOOKS,
        PLAIN_TYPING,
        [
          lineNumbers(),
          history(),
          closeBrackets(),
          bracketMatching(),
          indentOnInput(),
          EditorView.lineWrapping,
        ],
        schema ? [graphql(schema), autocompletion({ icons: false })] : [],
        keymap.of([{ key: 'Mod-Enter', run: () => (run(), true) }, ...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && change(state.doc.toString())),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label, schema]);

  useEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== value)
      view.current?.dispatch({ changes: { from: 0, to: doc.length, insert: value } });
  }, [value, label, schema]);

  // Outside the shadow root a key seems to come from this element, and would be taken for a shortcut.
  return (
    <div
      ref={host}
      className="explorer-editor"
      onKeyDown={(event) => event.metaKey || event.ctrlKey || event.stopPropagation()}
    />
  );
}
