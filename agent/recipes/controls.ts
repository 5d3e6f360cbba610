// Finds a recorded action's control among those that the page now has, by its role and name.

import { fold } from '@/lib/fold';
import type { Action, Listed } from '@/schema/acting/acting';
import type { NamedAction } from '@/schema/recipes/recipes';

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
