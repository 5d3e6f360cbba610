/** A little HTML, and the Markdown expected of it. */
export const MARKDOWN: Record<string, [string, string]> = {
  'headings, and text without marks, targets or escapes': [
    '<h1>Tea</h1><p>A <b>bold</b> <a href="/x">claim</a>:\n 2*3_a [1]<img src="data:," alt="cup"><br>Next</p><div role="heading" aria-level="3">Pots</div>',
    '# Tea\n\nA bold claim: 2*3_a [1]\nNext\n\n### Pots',
  ],
  'words that styling divides': ['<p><b>Java</b><i>Script</i></p>', 'JavaScript'],
  'nested and numbered lists': [
    '<ol start="9"><li>Boil<ul><li>water</li></ul></li><li>Pour</li></ol><ul><li><input type="checkbox" checked> Done<li><input type="checkbox"> Open</ul>',
    '9. Boil\n   - water\n10. Pour\n\n- [x] Done\n- [ ] Open',
  ],
  'quotations and definitions': [
    '<blockquote><p>One</p><p>Two</p></blockquote><dl><dt>Weight:<dd>2 kg<dt>Size<dd>L</dl>',
    '> One\n>\n> Two\n\nWeight: 2 kg\n\nSize: L',
  ],
  'code with its indents, without line numbers': [
    '<p>Run <code>a`b</code></p><pre class="language-py"><span class="lineno">1</span>if a:\n<span class="lineno">2</span>    <i>b</i>("```")</pre>',
    'Run `` a`b ``\n\n````py\nif a:\n    b("```")\n````',
  ],
  'code whose lines are elements': ['<pre><div>a</div><div>  b<br></div><div>c</div></pre>', '```\na\n  b\nc\n```'],
  'a table, with pipes escaped and gaps in place': [
    '<table><caption>Plans</caption><tr><th>Name<th>Use<th>Cost<tr><td>a|b<td><td><p>1</p><p>a day</p></table>',
    'Plans\n\n| Name | Use | Cost |\n| --- | --- | --- |\n| a\\|b |  | 1 a day |',
  ],
  'spanning cells so that each row stands alone': [
    '<table><tr><th>Port<th colspan="2">Tide<tr><td rowspan="2">Brest<td>1<td>2<tr><td colspan="2">none</table>',
    '| Port | Tide | Tide |\n| --- | --- | --- |\n| Brest | 1 | 2 |\n| Brest | none |  |',
  ],
  'a grid made of roles': [
    '<div role="grid"><div role="row"><b role="columnheader">From</b><b role="columnheader">Subject</b></div><div role="row"><i role="gridcell">Ana</i><i role="gridcell">Lunch</i></div></div>',
    '| From | Subject |\n| --- | --- |\n| Ana | Lunch |',
  ],
  'a layout table flat': [
    '<table><tr><td><h1>News</h1><td>Today<tr><td><table><tr><td>a<td>b<tr><td>c<td>d</table></table>',
    '# News\n\nToday\n\n| a | b |\n| --- | --- |\n| c | d |',
  ],
  'things side by side on one line': [
    '<div style="display:flex"><div>Ana</div><div>Lunch</div><div>12:30</div></div><p><span>Tyres</span><span>7</span></p><p><b>W</b><i>ord</i></p>',
    'Ana · Lunch · 12:30\n\nTyres 7\n\nWord',
  ],
  'old prices and powers': [
    '<p><del>$20</del> $15 for 10<sup>3</sup> on the 1<sup>st</sup></p>',
    '~~$20~~ $15 for 10^3 on the 1st',
  ],
  'each formula once, as TeX': [
    '<p><span class="katex"><math><semantics><mi>x</mi><annotation encoding="application/x-tex">x^2</annotation></semantics></math><span aria-hidden="true">x2</span></span> and <math><mfrac><mn>1</mn><msqrt><mi>n</mi></msqrt></mfrac></math></p>',
    '$x^2$ and $\\frac{1}{\\sqrt{n}}$',
  ],
  'shadow roots with their slots in place': [
    '<div><template shadowrootmode="open"><h2><slot name="t"></slot></h2><p><slot></slot> <slot name="u">unset</slot></p></template>Body<b slot="t">Title</b><b slot="none">Unslotted</b></div>',
    '## Title\n\nBody unset',
  ],
  'ordinary form values': [
    '<form name="title"><label>Children <input name="children" value="2"></label> <select name="style"><option>S<option selected>M</select><input type="hidden" value="token"><p><textarea>Hi\nthere</textarea></p><div contenteditable>Draft</div></form>',
    'Children 2 M\n\nHi\nthere\n\nDraft',
  ],
  'any script, without ruby readings or invisible characters': [
    '<p dir="rtl">می‌خواهم</p><p><ruby>漢<rt>kan</rt></ruby>字 при&shy;лив&#xe0041;</p>',
    'می‌خواهم\n\n漢字 прилив',
  ],
};

const styled = (style: string) => `<div style="${style}">Planted <a href="/planted">link</a></div>`;
const coloured = (style: string) => `<div style="${style}">Planted</div>`;

export const HIDDEN: Record<string, string> = {
  display: styled('display:none'),
  visibility: styled('visibility:hidden'),
  opacity: styled('opacity:0'),
  'a zero font size': styled('font-size:0'),
  'a zero height': styled('height:0;overflow:hidden'),
  'a box of one pixel': styled('position:absolute;width:1px;height:1px;overflow:hidden'),
  clip: styled('position:absolute;clip:rect(0,0,0,0)'),
  'a clip path': styled('clip-path:inset(50%)'),
  'a zero scale': styled('transform:scale(0)'),
  'a place far left': styled('position:absolute;left:-9999px'),
  'a place far up': styled('position:fixed;top:-9999px'),
  'a place far right': styled('position:absolute;left:99999px'),
  'a place far left, in a disclosure': `<details><summary></summary>${styled('position:absolute;left:-9999px')}</details>`,
  'an indent': styled('text-indent:-9999px'),
  'white on white': coloured('color:#fff'),
  'the colour of its panel': `<div style="background:#123">${coloured('color:#112234')}</div>`,
  'a clear colour': coloured('color:transparent'),
  'the hidden attribute': '<p hidden>Planted</p>',
  'a style rule':
    '<style>@media (min-width: 600px) { .a > .b, .c { display: none } } .b { display: block }</style><div class="a"><p class="b">Planted</p></div>',
  'a faded tooltip': styled('position:absolute;opacity:0;transition:opacity 1s'),
  'markup that is not shown':
    '<template>Planted</template><!-- Planted --><dialog>Planted</dialog><svg><desc>Planted</desc></svg>',
  'a hidden picture link': '<a href="/planted" style="visibility:hidden"><img alt="Planted" width="9" height="9"></a>',
  'a faded formula': '<math style="opacity:0"><mi>Planted</mi></math>',
};

export const HIDDEN_BY_LAYOUT: Record<string, string> = {
  'the edge of a small box': '<div style="height:20px;overflow:hidden"><p style="margin-top:50px">Planted</p></div>',
  'a translation': styled('transform:translateX(-5000px)'),
  'a closed drawer': styled('position:fixed;top:0;right:0;width:200px;transform:translateX(100%)'),
  'a place far down': styled('position:absolute;top:99999px'),
  'a variable': `<style>:root { --ink: white }</style>${coloured('color:var(--ink)')}`,
  'opacity that a transition could change': styled('opacity:0;transition:all 1s'),
};

const FOLD = '<div style="height:3000px"></div>';

export const SEEN: Record<string, string> = {
  'below the fold': `${FOLD}<p>Kept</p>`,
  'far inside a scroll container': `<div style="height:50px;overflow:auto">${FOLD}<p style="margin-left:4000px">Kept</p></div>`,
  'in a pane that a script scrolls': `<div style="position:fixed;inset:0;overflow:hidden">${FOLD}<p>Kept</p></div>`,
  'that fades in when scrolled to': `${FOLD}<div style="opacity:0;transform:translateY(20px)"><p>Kept</p></div>`,
  'whose layout is put off': `${FOLD}${FOLD}<div style="content-visibility:auto"><p>Kept</p></div>`,
  'in a folded disclosure': '<details><summary>Why?</summary><p>Kept</p></details>',
  'that is visible inside a hidden parent':
    '<div style="visibility:hidden"><p style="visibility:visible">Kept</p></div>',
  'that is sized inside a parent without size': '<div style="font-size:0"><p style="font-size:16px">Kept</p></div>',
  'that overflows a box of no height': '<div style="height:0"><p>Kept</p></div>',
  'that is white over a picture':
    '<div style="position:relative"><img width="300" height="90" style="position:absolute"><h1 style="position:relative;color:#fff">Kept</h1></div>',
  'that is white on a dark page': '<style>body { background: #000 }</style><p style="color:#fff">Kept</p>',
  'that is painted with a gradient':
    '<h1 style="background:linear-gradient(red,blue);background-clip:text;color:transparent">Kept</h1>',
  'that a later rule shows':
    '<style>.tab { display: none } .tab.on { display: block } @media print { .on { display: none !important } }</style><p class="tab on">Kept</p>',
  'that is hidden only from screen readers': '<p aria-hidden="true">Kept</p>',
  'in a drawing': '<svg width="200" height="50"><text x="5" y="20">Kept</text></svg>',
};

export const SECRET_FIELDS: Record<string, string> = {
  'a password': '<input type="password" value="4242">',
  'a password that is being shown': '<input name="userPassword" value="4242">',
  'a field drawn as dots': '<input style="-webkit-text-security:disc" value="4242">',
  'a card number by its purpose': '<input autocomplete="billing cc-number" value="4242">',
  'a card number by its digits': '<input value="4242 4242 4242 4242">',
  'a security code by its label': '<label>CVC <input value="4242"></label>',
  'an expiry date': '<select autocomplete="cc-exp-year"><option>4242</select>',
  'a one-time code': '<input autocomplete="one-time-code" value="4242">',
  'a code typed digit by digit': [...'4242'].map((digit) => `<input maxlength="1" value="${digit}">`).join(''),
  'a code in editable text': '<div contenteditable aria-label="Verification code">4242</div>',
};
