import { candidatesFor } from '@/page/controls/by-name';
import { controlsAmong } from '@/page/controls/items';
import { linkKeys, list } from '@/page/controls/listing';
import { noRefs, type Refs } from '@/page/controls/refs';
import { scan } from '@/page/controls/scan';
import { tidy } from '@/page/controls/text';
import { pick } from '@/page/editing/picked';
import { receive } from '@/page/files/upload';
import { placeOfFrame } from '@/page/frames';
import type { Complaints, Inspection, Listing, PageRequest, Picked, Progress, Survey } from '@/schema/acting/script';
import { ToolError } from '@/schema/tool-error';
import { suitedTo } from './aim';
import { complaintsAbout } from './complaints';
import { inspect } from './inspect';
import { type Call, perform } from './perform';
import { isChanged, restore } from './restore';
import { ticker, type Work } from './waiting';

type Reply = Element | Picked | Survey | Listing | string[] | Complaints | Inspection | Progress | boolean | null;
type Running = Call & { work?: Work<string> };

function advance(call: Running, loading: boolean): Progress | null {
  if (!call.work) return null;
  const report = (progress: Omit<Progress, 'filled'>): Progress => {
    const { news } = call;
    call.news = {};
    return { ...news, ...progress, filled: call.filled.some(isChanged) };
  };
  try {
    const { done, value } = call.work.next(loading);
    return report(done ? { finished: true, outcome: value } : { finished: false });
  } catch (error) {
    const { failure } = error instanceof ToolError ? error : new ToolError('tool_failed', `It broke off: ${error}.`);
    return report({ finished: true, failure });
  }
}

/** Answers the background for one document. Null means that what the request speaks of is not from this document. */
export function serveDocument(): (request: PageRequest) => Reply {
  const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  const chats = new Map<string, Refs>();
  const calls = new Map<string, Running>();
  const hasTicked = ticker();

  return (request) => {
    if (request.type === 'tick') return hasTicked();
    if (request.type === 'bytes') return receive(request.base64, request.first);
    const refs = chats.get(request.chatId) ?? noRefs();
    chats.set(request.chatId, refs);
    if (request.type === 'element') return refs.known.get(request.ref)?.element.deref() ?? null;
    if (request.type === 'survey') {
      refs.surveyed = scan(refs.adopted);
      const unnumbered = linkKeys(controlsAmong(refs.surveyed).filter(({ element }) => !refs.numbers.has(element)));
      return { ...placeOfFrame(), title: tidy(document.title), unnumbered };
    }
    if (request.type === 'list') {
      const items = refs.surveyed;
      refs.surveyed = undefined;
      return items ? list(refs, items, request) : null;
    }
    if (request.type === 'pick') return pick(refs);
    if (request.type === 'candidates')
      return candidatesFor(request.action.name ?? '', refs, suitedTo(request.action.do));
    if (request.type === 'complaints') return complaintsAbout(request.control, request.before);
    if (request.type === 'inspect') {
      const place = { url: location.href, origin: window.origin, document: id };
      return { ...place, listed: refs.lines !== undefined, targets: inspect(refs, request.actions) };
    }

    const key = `${request.chatId} ${request.callId}`;
    if (request.type === 'begin') {
      if ((request.step.document ?? id) !== id) return null;
      const call: Running = calls.get(key) ?? { filled: [], standing: [], panes: new Map(), news: {} };
      calls.set(key, call);
      call.work = perform(refs, call, request.step, request.first);
    }
    const call = calls.get(key);
    if (!call) return null;
    if (request.type === 'restore') Object.assign(call, { standing: [], work: restore(call.filled) });
    return advance(call, request.type === 'resume' && request.loading);
  };
}
