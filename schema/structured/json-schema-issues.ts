// The validator lists each failing keyword followed by its causes. The model needs only the causes, each at its value.
import type { OutputUnit } from '@cfworker/json-schema';
import { pointer } from '@/lib/json';
import type { Issue } from '@/schema/journal/envelope';

/** These fail only because something inside them did. */
const WRAPPERS =
  /^(\$ref|\$recursiveRef|allOf|if|dependentSchemas|(p|patternP|additionalP|unevaluatedP)roperties|(i|prefixI|additionalI|unevaluatedI)tems)$/;
const MISSING = /(?:does not have required property|but does not have) "(.*)"\.$/s;

const pathOf = ({ instanceLocation }: OutputUnit): string => decodeURIComponent(instanceLocation.slice(1));

export function leafIssues(units: OutputUnit[]): Issue[] {
  const issues: Issue[] = [];
  for (let at = 0; at < units.length; at++) {
    const unit = units[at] as OutputUnit;
    const { keyword, error } = unit;
    const path = pathOf(unit);
    const missing = /^(required|depend)/.test(keyword) ? MISSING.exec(error)?.[1] : undefined;
    if (missing !== undefined) {
      issues.push({ path: path + pointer([missing]), keyword: 'required', message: 'This field is missing.' });
    } else if (keyword === 'false') {
      issues.push({ path, keyword: units[at - 1]?.keyword ?? keyword, message: 'This is not allowed here.' });
    } else if (['anyOf', 'oneOf', 'contains', 'propertyNames'].includes(keyword)) {
      const causes = causesOf(units, at);
      at += causes.length;
      issues.push(...((keyword.endsWith('Of') && ofUnion(unit, causes)) || [{ path, keyword, message: error }]));
    } else if (!WRAPPERS.test(keyword) && keyword !== 'dependencies') {
      issues.push({ path, keyword, message: error });
    }
  }
  return [...new Map(issues.map((issue) => [JSON.stringify(issue), issue])).values()];
}

/** The schema `false` is reported without its place in the schema. */
function causesOf(units: OutputUnit[], at: number): OutputUnit[] {
  const inside = `${units[at]?.keywordLocation}/`;
  let end = at + 1;
  while (units[end]?.keyword === 'false' || units[end]?.keywordLocation.startsWith(inside)) end++;
  return units.slice(at + 1, end);
}

/** The issues of the one alternative that the value was plainly meant for, or else one that sums them all up. */
function ofUnion(union: OutputUnit, causes: OutputUnit[]): Issue[] | undefined {
  if (union.keyword === 'oneOf' && !union.error.includes('(0 matches)')) return undefined;
  const path = pathOf(union);
  const byBranch = new Map<number, OutputUnit[]>();
  let branch = 0;
  for (const cause of causes) {
    if (cause.keyword !== 'false')
      branch = Number.parseInt(cause.keywordLocation.slice(union.keywordLocation.length + 1), 10);
    byBranch.set(branch, [...(byBranch.get(branch) ?? []), cause]);
  }
  const branches = [...byBranch.values()].map(leafIssues);
  const ofItsType = branches.filter((issues) => !issues.some((each) => each.path === path && each.keyword === 'type'));
  const ofItsTag = ofItsType.filter((issues) => !issues.some(({ keyword }) => keyword === 'const'));
  const meant = [ofItsType, ofItsTag].find(({ length }) => length === 1)?.[0];
  if (meant?.length) return meant;
  const reasons = branches.flatMap(([first]) =>
    first ? `${first.path.slice(path.length)} ${first.message}`.trim() : [],
  );
  return [
    { path, keyword: union.keyword, message: `It fits none of the alternatives: ${reasons.slice(0, 8).join(' Or: ')}` },
  ];
}
