import type { Page } from 'playwright-core';
import { jobsIn } from '../job';
import { act, click, replace, type } from '../solver';

const NEWS = '/admin/pages/2/';
const TIDES = { name: 'tides.txt', content: 'High water is at 06:40 and 19:05.' };

const confirmed = (page: Page) => page.locator('.messages .success').waitFor();
async function publish(page: Page) {
  await page.locator('footer').getByRole('button', { name: 'More actions' }).click();
  await page.click('[name=action-publish]');
  await confirmed(page);
}

export const WAGTAIL_JOBS = jobsIn('wagtail', {
  'add-redirect': {
    start: '/admin/redirects/',
    prompt: 'Add a temporary redirect from /tickets to https://tickets.example.com/ferry',
    changes: { 'redirect /tickets': { redirect_link: 'https://tickets.example.com/ferry', is_permanent: 0 } },
    async solve(model) {
      await model.controls();
      await model.act(click('Add redirect'));
      await model.act(
        type('Redirect from*', '/tickets'),
        click('Permanent'),
        type('Redirect to any URL', 'https://tickets.example.com/ferry'),
        click('Create'),
      );
    },
    async script(page) {
      await page.getByRole('link', { name: 'Add redirect' }).click();
      await page.fill('#id_old_path', '/tickets');
      await page.uncheck('#id_is_permanent');
      await page.fill('#id_redirect_link', 'https://tickets.example.com/ferry');
      await page.getByRole('button', { name: 'Create' }).click();
      await confirmed(page);
    },
  },

  'rename-page': {
    start: NEWS,
    prompt: 'Rename the page Fish market to Saturday market, and publish it.',
    changes: { 'page fish-market': { title: 'Saturday market' } },
    async solve(model) {
      await model.controls();
      await model.act(click('Fish market'));
      await model.act(type('Title*', 'Saturday market'), click(model.ref(/button "More actions"/)));
      await model.act(click('Publish'));
    },
    async script(page) {
      await page.getByRole('link', { name: 'Fish market', exact: true }).click();
      await page.fill('#id_title', 'Saturday market');
      await publish(page);
    },
  },

  unpublish: {
    start: NEWS,
    prompt: 'Unpublish the page Storm warning.',
    changes: { 'page storm-warning': { live: 0 } },
    async solve(model) {
      await model.controls();
      await model.act(click("More options for 'Storm warning'"));
      await model.act(click(model.ref(/link "Unpublish/)));
      await model.act(click('Yes, unpublish it'));
    },
    async script(page) {
      await page.getByRole('button', { name: "More options for 'Storm warning'" }).click();
      await page.getByRole('link', { name: 'Unpublish' }).click();
      await page.getByRole('button', { name: 'Yes, unpublish it' }).click();
      await confirmed(page);
    },
  },

  'edit-rich-text': {
    start: '/admin/pages/3/edit/',
    prompt: 'The first ferry now leaves from the south pier. Correct this page and publish it.',
    changes: {
      'page ferry-times': {
        body: '<h2>Winter</h2><p>The first ferry leaves at <b>07:10</b> from the south pier.</p><ul><li>Bicycles go free</li><li>Dogs must be on a lead</li></ul>',
      },
    },
    async solve(model) {
      await model.controls();
      await model.act(
        replace(model.ref(/textbox .*Winter/), 'north pier', 'south pier'),
        click(model.ref(/button "More actions"/)),
      );
      await model.act(click('Publish'));
    },
    async script(page) {
      await page.getByText('from the north pier.', { exact: true }).click();
      await page.keyboard.press('End');
      for (const _ of 'north pier.') await page.keyboard.press('Backspace');
      await page.keyboard.type('south pier.');
      await page.locator('#id_body[value*="south pier."]').waitFor({ state: 'attached' });
      await publish(page);
    },
  },

  'write-rich-text': {
    start: '/admin/pages/add/journal/article/2/',
    prompt: 'Publish a page titled Ice rink, with two paragraphs: "It opens in December." and "Skates are free."',
    changes: {
      'page ice-rink': { title: 'Ice rink', live: 1, body: '<p>It opens in December.</p><p>Skates are free.</p>' },
      pages: { slugs: 'ferry-times fish-market lighthouse-tours regatta-results storm-warning ice-rink' },
    },
    async solve(model) {
      await model.controls();
      await model.act(
        type('Title*', 'Ice rink'),
        type(model.ref(/textbox (?!"(?:Title|Search))/), 'It opens in December.\nSkates are free.'),
        click(model.ref(/button "More actions"/)),
      );
      await model.act(click('Publish'));
    },
    async script(page) {
      await page.fill('#id_title', 'Ice rink');
      await page.click('.public-DraftEditor-content');
      await page.keyboard.type('It opens in December.\nSkates are free.');
      await page.locator('#id_body[value*="are free."]').waitFor({ state: 'attached' });
      await publish(page);
    },
  },

  'drag-page': {
    start: `${NEWS}?ordering=ord`,
    prompt: 'Move Regatta results to the top of this list.',
    changes: { pages: { slugs: 'regatta-results ferry-times fish-market lighthouse-tours storm-warning' } },
    async solve(model) {
      await model.controls();
      await model.act(act('drag', model.ref(/button "Drag Item 4/), { to: 'Ferry times' }));
    },
    async script(page) {
      const handle = (title: string) =>
        page.locator('tr', { hasText: title }).locator('[data-w-orderable-target=handle]');
      await handle('Regatta results').dragTo(handle('Ferry times'), { steps: 20, targetPosition: { x: 5, y: 1 } });
      await confirmed(page);
    },
  },

  upload: {
    start: '/admin/documents/multiple/add/',
    prompt: 'Add the attached file to the documents.',
    attachment: TIDES,
    changes: { 'document documents/tides.txt': {}, 'upload documents/tides.txt': { text: TIDES.content } },
    async solve(model) {
      await model.controls();
      await model.act(act('upload', model.ref(/.*\bfile/), { value: TIDES.name }));
    },
    async script(page) {
      await page.setInputFiles('#fileupload', {
        name: TIDES.name,
        mimeType: 'text/plain',
        buffer: Buffer.from(TIDES.content),
      });
      await page.locator('.upload-success').waitFor();
    },
  },
});
