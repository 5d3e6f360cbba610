// What people have added to a PDF: the values in its form, and their comments.
import { oneLine } from '@/lib/text';
import type { Run } from './pieces';

/** As pdf.js gives it. */
export interface Annotation {
  subtype?: string;
  rect: [left: number, bottom: number, right: number, top: number];
  url?: string;
  overlaidText?: string;
  hidden?: boolean;
  password?: boolean;
  fieldValue?: string | string[] | null;
  checkBox?: boolean;
  radioButton?: boolean;
  exportValue?: string;
  buttonValue?: string;
  options?: { exportValue: string; displayValue: string }[];
  contentsObj?: { str: string };
  titleObj?: { str: string };
}

const FIELD_SIZE = 9;

function shownValue({ fieldValue, checkBox, radioButton, exportValue, buttonValue, options = [] }: Annotation): string {
  if (checkBox || radioButton)
    return fieldValue && fieldValue !== 'Off' && fieldValue === (exportValue ?? buttonValue) ? '[x]' : '[ ]';
  const shown = (value: string): string =>
    options.find((option) => option.exportValue === value)?.displayValue ?? value;
  return oneLine([fieldValue ?? []].flat().map(shown).join(', '));
}

/** Each value stands where its field does, beside its label. */
export const fieldRuns = (annotations: Annotation[]): Run[] =>
  annotations.flatMap((field) => {
    const str = field.subtype === 'Widget' && !field.hidden && !field.password ? shownValue(field) : '';
    const [left, bottom, right, top] = field.rect;
    const baseline = Math.max((top + bottom) / 2 - FIELD_SIZE / 3, top - FIELD_SIZE * 1.6);
    const width = Math.min(right - left, (str.length * FIELD_SIZE) / 2);
    return str
      ? { str, dir: 'ltr', transform: [FIELD_SIZE, 0, 0, FIELD_SIZE, left, baseline], width, height: FIELD_SIZE }
      : [];
  });

export const commentsOf = (annotations: Annotation[]): string[] =>
  annotations.flatMap(({ subtype = '', contentsObj, titleObj, overlaidText }) => {
    const text = oneLine(contentsObj?.str ?? '');
    if (!text || /^(?:Popup|Widget|Link)$/.test(subtype)) return [];
    const about = [titleObj?.str && `by ${oneLine(titleObj.str)}`, overlaidText && `on "${oneLine(overlaidText)}"`];
    return `${['Comment', ...about].filter(Boolean).join(' ')}: ${text}`;
  });
