import { z } from 'zod';

/** A field that servers leave out, set to null or fill with something else. One odd field never costs the others. */
export function maybe<T extends z.ZodType>(schema: T): z.ZodOptional<z.ZodType<z.output<T> | undefined>> {
  return schema
    .nullish()
    .catch(undefined)
    .transform((value) => value ?? undefined)
    .optional();
}

export const Text = maybe(z.string());
export const Count = maybe(z.number().nonnegative());
export const Fields = z.record(z.string(), z.unknown());
export type Fields = z.infer<typeof Fields>;
