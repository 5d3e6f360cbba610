import Quill from 'quill';
import { createApp, reactive } from 'vue/dist/vue.esm-bundler.js';

const post = reactive({ title: '', lazy: '', topic: 'News', tags: [], open: false });
createApp({
  setup: () => ({ post }),
  template: `<label>Title <input v-model="post.title"></label>
    <label>Summary <textarea v-model.lazy="post.lazy"></textarea></label>
    <label>Topic <select v-model="post.topic"><option>News</option><option>Sport</option></select></label>
    <label>Tags <select multiple v-model="post.tags"><option>a</option><option>b</option><option>c</option></select></label>
    <label><input type="checkbox" v-model="post.open"> Open</label>`,
}).mount('main');

const quill = new Quill(document.body.appendChild(document.createElement('div')));
quill.root.setAttribute('aria-label', 'Body');
quill.setContents([{ insert: 'Old ' }, { insert: 'words', attributes: { bold: true } }, { insert: '\n' }]);
Object.assign(window, { post, quill });
