// Finds a recorded action's control in the page's present listing, by its role and name.

import { fold } from '@/lib/fold';
import { siteLabel } from '@/permissions/sites';
import { type Action, FRAME_HEADING } from '@/schema/acting/acting';
import type { NamedAction } from '@/schema/recipes/recipes';

export interface Listed {
  ref: number;
  role: string;
  name: string;
  states: string[];
}

const LINE = /^\[(\d+)\] (\S+) ("(?:[^"\\]|\\.)*")(?: \(.*?\))?(.*)$/;

export function controlsIn(listing: string): Listed[] {
  return listing.split('\n').flatMap((line) => {
    const [, ref, role = '', name, states = ''] = LINE.exec(line) ?? [];
    return name ? { ref: Number(ref), role, name: JSON.parse(name), states: states.split(' ') } : [];
  });
}

/** Those of the page at `page` and of its frames that belong to `site`. */
export function controlsOf(listing: string, page: string, site: string): Listed[] {
  let owner = siteLabel(page);
  return listing.split('\n').flatMap((line) => {
    if (line.startsWith(FRAME_HEADING)) owner = line.slice(FRAME_HEADING.length);
    return owner === siteLabel(site) ? controlsIn(line) : [];
  });
}

type Located = { actions: Action[] } | { unfound: NamedAction; count: number };

export function locate(wanted: NamedAction[], controls: Listed[]): Located {
  const actions: Action[] = [];
  const alreadySo: Action[] = [];
  const clicked = new Set<Listed>();
  for (const each of wanted) {
    const { role, name = '', leaves, ...action } = each;
    const matches = controls.filter((control) => control.role === role && fold(control.name) === fold(name));
    const [control] = matches;
    if (role === undefined) actions.push(action);
    else if (!control || matches.length > 1) return { unfound: each, count: matches.length };
    // A click would turn it the wrong way.
    else if (leaves && !role.includes('radio') && control.states.includes(leaves) && !clicked.has(control))
      alreadySo.push({ do: 'hover', ref: control.ref });
    else {
      actions.push({ ...action, ref: control.ref });
      clicked.add(control);
    }
  }
  // Each step makes one call, which is how the journal tells where a replay stands.
  return { actions: actions.length > 0 ? actions : alreadySo };
}
