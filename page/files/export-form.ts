// No extension can read the reply to a form that the browser has sent, and a form must never be sent twice.
// So one that says that it gives a file is sent from here instead, once. Any other is left to the browser.
import { essenceOf, isAttachment, nameOfReply } from '@/lib/file-types';
import type { PageNews } from '@/schema/files/files';
import { post } from './post';
import { wrap } from './wrap';

interface Sending {
  address: string;
  fields: FormData;
  enctype: string;
  target: string;
}

const EXPORTS =
  /export|download|herunterlad|t[ée]l[ée]charg|descarg|esport|scarica|baixar|экспорт|скача|выгру|导出|下载|匯出|下載|エクスポート|ダウンロード/i;
const FORMATS = /(?<![a-z])(?:csv|tsv|xlsx?|excel|pdf)(?![a-z])/i;
const MULTIPART = 'multipart/form-data';

/** A field called "action" hides the form's own property of that name. */
const own = (form: HTMLFormElement, name: keyof HTMLFormElement & string): never =>
  Reflect.get(HTMLFormElement.prototype, name, form) as never;

function exportOf(form: HTMLFormElement, button: HTMLElement | null): Sending | undefined {
  const setting = (name: 'Action' | 'Method' | 'Enctype' | 'Target'): string =>
    button?.hasAttribute(`form${name}`) ? Reflect.get(button, `form${name}`) : own(form, name.toLowerCase());
  const [address, enctype, target] = [setting('Action'), setting('Enctype'), setting('Target')];
  const parts = Array.from<Element>(own(form, 'elements'));
  const canBeSentAlike =
    setting('Method') === 'post' &&
    URL.parse(address)?.origin === window.origin &&
    enctype !== 'text/plain' &&
    /^(?:_self|_blank|)$/.test(target) &&
    !parts.some((part) => part.matches('[type=file]'));
  if (!canBeSentAlike) return undefined;
  const chosen = parts.flatMap((part) =>
    Array.from(part.querySelectorAll('option:checked'), ({ outerHTML }) => outerHTML),
  );
  const words = [
    new URL(address).pathname.split('/').findLast(Boolean),
    ...['name', 'value', 'title', 'aria-label'].map((name) => button?.getAttribute(name)),
    button?.textContent,
    ...chosen,
  ].join(' ');
  if (!EXPORTS.test(words) && !FORMATS.test(words)) return undefined;
  const sending = { address, enctype, target, fields: new FormData(form, button) };
  // A script can write only UTF-8, in which plain ASCII is the same as in the page's own encoding.
  const isUtf8 = /^utf-?8$/i.test(own(form, 'acceptCharset') || document.characterSet);
  return isUtf8 || !/%[89A-F]/.test(String(bodyOf({ ...sending, enctype: '' }))) ? sending : undefined;
}

function bodyOf({ fields, enctype }: Sending): FormData | URLSearchParams {
  if (enctype === MULTIPART) return fields;
  const body = new URLSearchParams();
  fields.forEach((value, name) => void body.append(name, String(value).replace(/\r\n?|\n/g, '\r\n')));
  return body;
}

/** The reply is here and nowhere else, so the browser cannot be sent to it. */
async function draw(reply: Response, address: string): Promise<void> {
  const charset = /charset="?([\w-]+)/i.exec(reply.headers.get('content-type') ?? '')?.[1];
  const html = new TextDecoder(charset).decode(await reply.arrayBuffer());
  if (address !== location.href) history.pushState(null, '', address);
  document.open();
  document.write(html);
  document.close();
  addEventListener('popstate', () => location.hash || location.reload());
}

interface Forms {
  latest(): PageNews['form'];
  follow(address: string, keepsFields: boolean): void;
}

export function takeExportForms(signal: AbortSignal, save: (name: string, blob: Blob) => void): Forms {
  let last: (Sending & NonNullable<PageNews['form']>) | undefined;
  let isLeftToBrowser = false;

  function leaveToBrowser(address: string, { fields, enctype, target }: Sending): void {
    isLeftToBrowser = true;
    last = undefined;
    post(address, fields, enctype, target);
  }

  async function send(sending: Sending): Promise<void> {
    const { address } = sending;
    const form = Object.assign(sending, { state: 'sent' }) as NonNullable<typeof last>;
    last = form;
    // The page's policy may forbid a script what it allows a form. Then nothing has left.
    const onViolation = ({ effectiveDirective, disposition, blockedURI }: SecurityPolicyViolationEvent): void => {
      const isOurs = effectiveDirective === 'connect-src' && address.startsWith(blockedURI);
      if (isOurs && disposition === 'enforce' && last === form) leaveToBrowser(address, form);
    };
    addEventListener('securitypolicyviolation', onViolation, { signal });
    try {
      const headers = { accept: 'text/html,application/xhtml+xml,*/*;q=0.8' };
      const reply = await fetch(address, { method: 'POST', body: bodyOf(form), headers, redirect: 'manual' });
      removeEventListener('securitypolicyviolation', onViolation);
      const disposition = reply.headers.get('content-disposition') ?? '';
      const isPage = essenceOf(reply.headers.get('content-type') ?? '') === 'text/html' || !reply.ok;
      if (reply.type === 'opaqueredirect') form.state = 'redirected';
      else if (reply.status === 204 || reply.status === 205) last = undefined;
      else if (isPage && !(reply.ok && isAttachment(disposition))) {
        await draw(reply, address);
        form.state = 'page';
      } else {
        save(nameOfReply(disposition, address), await reply.blob());
        form.state = 'file';
      }
    } catch {
      form.state = 'lost';
    }
  }

  function isTaken(form: HTMLFormElement, button: HTMLElement | null): boolean {
    const sending = isLeftToBrowser ? undefined : exportOf(form, button);
    // Of two submits in a row the browser too makes only one.
    if (sending && last?.state !== 'sent') void send(sending);
    return sending !== undefined;
  }
  const onSubmit = (event: SubmitEvent): void => {
    if (!event.defaultPrevented && isTaken(event.target as HTMLFormElement, event.submitter)) event.preventDefault();
  };
  addEventListener('submit', onSubmit, { signal });
  wrap(HTMLFormElement.prototype, 'submit', signal, (submit, form) => (isTaken(form, null) ? undefined : submit()));

  return {
    latest: () => last && { address: last.address, state: last.state },
    follow(address, keepsFields) {
      if (last && keepsFields) leaveToBrowser(address, last);
      else location.assign(address);
    },
  };
}
