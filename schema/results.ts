// The outputs that the panel draws itself. Other tools' outputs are shown as JSON.
import { z } from 'zod';
import { Link } from './reading/document';

export const Weather = z.object({
  place: z.string(),
  unit: z.enum(['celsius', 'fahrenheit']),
  temperature: z.number(),
  feelsLike: z.number().optional(),
  /** Per cent. */
  humidity: z.number(),
  /** With its unit: "12 km/h". */
  wind: z.string(),
  description: z.string(),
  forecast: z.array(z.object({ date: z.string(), min: z.number(), max: z.number(), description: z.string() })),
  source: z.string(),
  note: z.string().optional(),
});
export type Weather = z.infer<typeof Weather>;

export const Calculation = z.object({
  value: z.string(),
  /** The exchange rates used, with their date and source, or that the value is rounded. */
  note: z.string().optional(),
});
export type Calculation = z.infer<typeof Calculation>;

export const PageReading = z.object({
  url: z.string(),
  title: z.string(),
  text: z.string(),
  part: z.number(),
  parts: z.number(),
  note: z.string().optional(),
});
export type PageReading = z.infer<typeof PageReading>;

export const SearchResults = z.object({
  engine: z.string(),
  results: z.array(z.object({ title: z.string(), url: Link.shape.url, snippet: z.string() })),
  note: z.string().optional(),
});
export type SearchResults = z.infer<typeof SearchResults>;
