// A tool's error is written for the model, in English. Where no model will pass it on, the user gets these words.

import { t } from '@/lib/words';
import { DONE_BEFORE } from '@/schema/acting/acting';
import type { ToolFailure } from '@/schema/journal/envelope';
import type { Rewording } from './note-text';

/** Each must be true of every failure that has one of its codes. */
const BY_CODE: [codes: string, words: string][] = [
  ['denied', t('Not done: you denied it, blocked the site, or switched the tool off in the settings.')],
  ['stopped', t('This was stopped before it finished.')],
  [
    'outcome_unknown',
    t('This began and did not finish properly, so it may have taken effect. Check before you try again.'),
  ],
  ['timeout', t('No answer came in time. Try again.')],
  ['rate_limited', t('There were too many calls in one minute. Wait a minute and try again.')],
  ['network', t('The site did not answer in full. Check the address and your connection, and try again.')],
  ['service_unavailable', t('The service gave no usable answer. Check your connection, or try again later.')],
  [
    'no_access',
    t('The browser was not given permission for this site. Try again, and allow it when the browser asks.'),
  ],
  ['unknown_tool', t('This tool is not available now. Check “Tools” and “Connections” in the settings.')],
  ['invalid_arguments', t('A value is too long, or not one that this tool takes. Change it and try again.')],
  ['too_large', t('This is too large to handle. Try a smaller part of it.')],
  ['invalid_place', t('Name a town, such as “Paris, France”. Sidehand does not know where you are.')],
  ['unknown_place', t('No such place was found. Check the spelling, add its country, or try a larger town nearby.')],
  ['invalid_expression', t('That cannot be read as a calculation. Write one like (100 + 200) * 0.85, or 5 km to mi.')],
  ['ambiguous', t('That can be read in more than one way. Add brackets, and spell out its operators and units.')],
  [
    'undefined_result',
    t('That has no real value: a function or power was given a number that it cannot take. Check the numbers.'),
  ],
  [
    'unknown_currency',
    t('No exchange rate was found for those currencies. Check their codes, or multiply by a rate of your own.'),
  ],
  ['no_tab', t('No web page is open, or its tab was closed. Open the page and try again.')],
  ['tab_in_use', t('Another chat or sub-agent is working in that tab. Wait for it, or open the page in another tab.')],
  ['bad_address', t('That address cannot be used. Check its spelling, and leave out any password.')],
  ['unreadable', t('This cannot be read. Switch to its tab and reload it, or save it as a file and attach that.')],
  [
    'http_error redirect_loop',
    t('The site did not hand over the page. Open it in a tab and read it there, or download it and attach it.'),
  ],
  ['unsupported_type', t('Only web pages, PDFs and text can be read. Save this as one of those.')],
  ['unknown_encoding', t('This text does not say how it is encoded. Open it in a tab, or save it as UTF-8.')],
  ['empty broken_pdf', t('This file is empty or damaged. Try another copy.')],
  ['locked_pdf', t('This PDF is locked with a password. Attach an unlocked copy.')],
  ['no_text', t('This PDF has no text, and is probably a scan. Attach its pages as images.')],
  ['page_changed stale_ref', t('The page changed in the meantime. Check it, then try again.')],
  ['covered hidden disabled', t('A control is covered, hidden or disabled. Close whatever lies over the page.')],
  ['not_accepted no_option', t('The page did not take a value. See what it asks for there.')],
  [
    'bad_sql no_such_table',
    t('The query does not fit your tables. Check that the table is there, with the same columns.'),
  ],
];

/** Common causes that share their code with others. */
const BY_CAUSE: Rewording[] = [
  [/^Division by zero/, () => t('Division by zero has no result. Check the divisor.')],
  [
    /^"(?<word>.+)" is not a known function/,
    (found) => t('“{word}” is not a known function, unit or currency. Use numbers, with no words or variables.', found),
  ],
  [
    /^"(?<typed>.+)" can be read in more.* Write (?<one>\S+) or (?<other>\S+)\.$/,
    (found) => t('“{typed}” can be read in two ways. Write {one} or {other}.', found),
  ],
  [
    /; dates are not supported\.$/,
    () => t('Dates cannot be calculated with. To subtract, put spaces around the minus sign.'),
  ],
  [/Check the brackets\.$/, () => t('The brackets do not pair up. Add or remove one.')],
  [
    /^The units do not match/,
    () => t('The units do not match. Give each amount a unit of the same kind, as in 5 km + 300 m.'),
  ],
  [/^A value is too large/, () => t('A number is too large or too small to work out. Simplify the calculation.')],
  [/^The site answered HTTP (?:404|410)/, () => t('The site has no page at that address. Check the address.')],
  [
    /^The site answered HTTP (?<status>429|5\d\d)/,
    (found) => t('The site is busy or has a fault (HTTP {status}). Try again later.', found),
  ],
  [/^This tab shows a local file/, () => t('Extensions may not read a local file in a tab. Add it with “Attach”.')],
  [
    /^This tab shows one of the browser's own/,
    () => t("Extensions may not read the browser's own pages. Open a web page and try again."),
  ],
  [
    /^Only http and https/,
    () => t('Only web pages can be read by their address. Give one that starts with https://, or attach the file.'),
  ],
  [
    /^That address is on a private network/,
    () => t('That address leads to a private network. Open it in a tab and read it there.'),
  ],
  [
    /^Passwords, cards and one-time codes/,
    () => t('Sidehand never fills in passwords, cards or one-time codes. Fill in that field yourself.'),
  ],
  [
    /the options offer other search engines\.$/,
    () => t('The search engine gave no answer. Try again later, or choose another in the settings.'),
  ],
];

function causeText({ code, message }: ToolFailure): string {
  for (const [cause, words] of BY_CAUSE) {
    const match = cause.exec(message);
    if (match) return words({ ...match.groups });
  }
  const [, words] = BY_CODE.find(([codes]) => codes.split(' ').includes(code)) ?? [];
  return words ?? t('This did not succeed. Open its line above for the details.');
}

export const failureText = (failure: ToolFailure): string =>
  failure.message.includes(DONE_BEFORE)
    ? `${causeText(failure)} ${t("The step's earlier actions were done, so check the page before you try again.")}`
    : causeText(failure);
