import type { Page } from 'playwright-core';
import { CONFIG, RELEASE_PLAN, REPOSITORY } from '../apps/gitea-rows';
import { jobsIn } from '../job';
import { act, click, press, replace, select, type } from '../solver';

const ISSUES = `/${REPOSITORY}/issues`;
const ANSWERS = { bug: 'Thank you, we will fix this.', question: 'Please see the handbook.' };
const TICKETS = ['bug', 'question', 'bug', 'question', 'bug'] as const;

/** Gitea answers most changes by loading the page again. */
const reloading = (page: Page, change: Promise<unknown>) => Promise.all([page.waitForEvent('load'), change]);

async function choose(page: Page, list: string, item: string) {
  const dropdown = page.locator('.issue-sidebar-combo .ui.dropdown', { has: page.getByText(list, { exact: true }) });
  await dropdown.click();
  await dropdown.locator('.menu .item', { hasText: item }).click();
}
async function label(page: Page, name: string) {
  await choose(page, 'Labels', name);
  await reloading(page, page.click('#issue-title-display h1'));
}
async function comment(page: Page, text: string, button: string) {
  await page.fill('#comment-form textarea', text);
  await reloading(page, page.click(button));
}

export const GITEA_JOBS = jobsIn('gitea', {
  'new-issue': {
    start: ISSUES,
    prompt: 'Open an issue titled "Drawer sticks" with the text "It opens only halfway."',
    changes: { 'issue 11': { title: 'Drawer sticks', text: 'It opens only halfway.' } },
    async solve(model) {
      await model.controls();
      await model.act(click('New Issue'));
      await model.act(
        type('Title', 'Drawer sticks'),
        type('Leave a comment', 'It opens only halfway.'),
        click('Create Issue'),
      );
    },
    async script(page) {
      await page.getByRole('link', { name: 'New Issue' }).click();
      await page.fill('#issue_title', 'Drawer sticks');
      await page.fill('#new-issue textarea', 'It opens only halfway.');
      await page.getByRole('button', { name: 'Create Issue' }).click();
      await page.waitForURL(/issues\/\d+$/);
    },
  },

  'search-and-close': {
    start: ISSUES,
    prompt: 'Find the issue that mentions the Zebra printer, and close it with the comment "Fixed in 2.3."',
    changes: { 'issue 9': { closed: 1, comments: 'Fixed in 2.3.' } },
    async solve(model) {
      await model.controls();
      await model.act(type(model.ref(/searchbox/), 'Zebra'), press('Enter'));
      await model.act(click(model.find(/link "(.*)"\n.*link "#\d+"/)));
      await model.act(type('Leave a comment', 'Fixed in 2.3.'));
      await model.act(click('Close with Comment'));
    },
    async script(page) {
      await page.fill('.issue-list-search [name=q]', 'Zebra');
      await reloading(page, page.keyboard.press('Enter'));
      await reloading(page, page.click('#issue-list .issue-title'));
      await comment(page, 'Fixed in 2.3.', '#status-button');
    },
  },

  label: {
    start: `${ISSUES}/8`,
    prompt: 'Label this issue as urgent.',
    changes: { 'issue 8': { labels: 'urgent' } },
    async solve(model) {
      await model.controls();
      await model.act(select('Labels', 'urgent'));
    },
    script: (page) => label(page, 'urgent'),
  },

  milestone: {
    start: `${ISSUES}/6`,
    prompt: 'Put this issue in the milestone Version 2.4.',
    changes: { 'issue 6': { milestone: 'Version 2.4' } },
    async solve(model) {
      await model.controls();
      await model.act(select('Milestone', 'Version 2.4'));
    },
    script: (page) => reloading(page, choose(page, 'Milestone', 'Version 2.4')),
  },

  'five-tickets': {
    start: ISSUES,
    prompt: `Read issues 1 to 5. If one reports an error, label it bug and answer "${ANSWERS.bug}" Otherwise label it question and answer "${ANSWERS.question}"`,
    changes: Object.fromEntries(
      TICKETS.map((kind, i) => [`issue ${i + 1}`, { labels: kind, comments: ANSWERS[kind] }]),
    ),
    async solve(model) {
      const list = await model.controls();
      const back = model.find(/link "(Issues \d+)"/);
      for (let number = 1; number <= TICKETS.length; number++) {
        const title = list.match(new RegExp(`link "(.*)"\\n.*link "#${number}"`))?.[1] ?? '';
        const issue = await model.act(...(number > 1 ? [click(back)] : []), click(title));
        const kind = issue.includes('error') ? 'bug' : 'question';
        await model.act(select('Labels', kind), type('Leave a comment', ANSWERS[kind]), click('Comment'));
      }
    },
    async script(page) {
      const list = page.url();
      for (let number = 1; number <= 5; number++) {
        await page.goto(`${list}/${number}`);
        const kind = (await page.innerText('.comment.first .render-content')).includes('error') ? 'bug' : 'question';
        await label(page, kind);
        await comment(page, ANSWERS[kind], '#comment-button');
      }
    },
  },

  'edit-passage': {
    start: `${ISSUES}/7`,
    prompt: 'In the text of this issue, change Friday to Tuesday.',
    changes: { 'issue 7': { text: RELEASE_PLAN.replace('Friday', 'Tuesday') } },
    async solve(model) {
      await model.controls();
      await model.act(select(model.ref(/clickable "" \(item action/), 'Edit'));
      await model.act(replace(model.ref(/textbox .*Friday/), 'Friday', 'Tuesday'), click(model.ref(/button "Save/)));
    },
    async script(page) {
      await page.click('.comment.first .context-dropdown');
      await page.click('.comment.first .edit-content');
      const field = page.locator('.comment.first textarea');
      await field.fill((await field.inputValue()).replace('Friday', 'Tuesday'));
      await page.locator('.comment.first').getByRole('button', { name: 'Save' }).click();
      await page.locator('.comment.first .render-content', { hasText: 'Tuesday' }).waitFor();
    },
  },

  'code-editor': {
    start: `/${REPOSITORY}/_edit/main/config.toml`,
    prompt: 'Set the timeout in this file to 45 and commit it.',
    changes: { 'file config.toml': { text: CONFIG.replace('timeout = 30', 'timeout = 45') } },
    async solve(model) {
      await model.controls();
      await model.act(
        replace(model.ref(/textbox "Editor content/), 'timeout = 30', 'timeout = 45'),
        click('Commit Changes'),
      );
    },
    async script(page) {
      await page.locator('.view-line', { hasText: 'timeout' }).click();
      for (const key of ['End', 'Backspace', 'Backspace', '4', '5']) await page.keyboard.press(key);
      await page.click('#commit-button');
      await page.waitForURL(/\/src\//);
    },
  },

  'drag-card': {
    start: `/${REPOSITORY}/projects/1`,
    prompt: 'Move the card Gift cards to In Progress.',
    changes: { 'issue 10': { board: 'In Progress' } },
    async solve(model) {
      await model.controls();
      await model.act(act('drag', 'Gift cards', { to: 'In Progress' }));
    },
    async script(page) {
      const column = page.locator('.project-column', { hasText: 'In Progress' }).locator('.cards');
      const moved = page.waitForResponse(/\/move$/);
      await page.locator('.issue-card', { hasText: 'Gift cards' }).dragTo(column, { steps: 5 });
      await moved;
    },
  },
});
