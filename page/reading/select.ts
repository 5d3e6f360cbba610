import { type Box, roleOf } from '@/page/reading/tree';

export function mainContent(box: Box): Box {
  const children = box.children.filter(
    (child) => typeof child === 'string' || (child.tag !== 'nav' && roleOf(child) !== 'navigation'),
  );
  return { ...box, children: children.map((child) => (typeof child === 'string' ? child : mainContent(child))) };
}
