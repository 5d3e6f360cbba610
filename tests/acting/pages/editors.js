// One real editor, chosen by the address's fragment. `text()` and `contents()` come from the editor's own model.
import { basicSetup, EditorView as CodeMirror6 } from 'codemirror';
import CodeMirror5 from 'codemirror5';
import 'codemirror5/addon/edit/closebrackets.js';
import style from 'codemirror5/lib/codemirror.css';
import { exampleSetup } from 'prosemirror-example-setup';
import { DOMParser } from 'prosemirror-model';
import { schema } from 'prosemirror-schema-basic';
import { EditorState } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';
import Quill from 'quill';

const RICH = '<h2>Title</h2><p>It’s <strong>old</strong> two, <em>and</em> more</p><p>The end</p>';
const CODE = Array.from({ length: 300 }, (_, line) => `  call(${line});`).join('\n');
const main = document.querySelector('main');
const sheet = `${style} .cm-editor { height: 200px } .ql-editor, .ProseMirror { white-space: pre-wrap }`;
document.head.append(Object.assign(document.createElement('style'), { textContent: sheet }));

const EDITORS = {
  quill() {
    main.innerHTML = RICH;
    const quill = new Quill(main);
    quill.root.ariaLabel = 'Body';
    return { text: () => quill.getText().slice(0, -1), contents: () => quill.root.innerHTML };
  },
  prosemirror() {
    const doc = DOMParser.fromSchema(schema).parse(Object.assign(document.createElement('div'), { innerHTML: RICH }));
    const state = EditorState.create({ doc, plugins: exampleSetup({ schema, menuBar: false }) });
    const view = new EditorView(main, { state, attributes: { 'aria-label': 'Body' } });
    const text = () => view.state.doc.textBetween(0, view.state.doc.content.size, '\n');
    return { text, contents: () => view.dom.innerHTML };
  },
  bare() {
    main.innerHTML = `<div contenteditable aria-label="Body">${RICH}</div>`;
    const lines = () => Array.from(main.firstChild.childNodes, ({ textContent }) => textContent);
    return { text: () => lines().join('\n'), contents: () => main.firstChild.innerHTML };
  },
  codemirror5() {
    const options = { value: CODE, lineNumbers: true, autoCloseBrackets: true, screenReaderLabel: 'Body' };
    const editor = CodeMirror5(main, options);
    return { text: () => editor.getValue(), contents: () => editor.getValue() };
  },
  codemirror6() {
    const extensions = [basicSetup, CodeMirror6.contentAttributes.of({ 'aria-label': 'Body' })];
    const view = new CodeMirror6({ doc: CODE, extensions, parent: main });
    return { text: () => view.state.doc.toString(), contents: () => view.state.doc.toString() };
  },
};
Object.assign(window, EDITORS[location.hash.slice(1)]());
main.id = 'ready';
