// Both halves of pdf.js run in this one worker, so that ending it ends all work on the file.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { outcomeOf } from './outcome';
import { readPdf } from './pdf';

self.addEventListener('message', async ({ data, ports: [port] }: MessageEvent<Blob>) => {
  port?.postMessage(await outcomeOf(readPdf(data)));
});
