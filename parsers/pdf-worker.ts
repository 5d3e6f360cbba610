// Both halves of pdf.js run in this one worker, so that ending it ends all work on the file.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { readPdf } from './pdf';
import { answerWith } from './worker';

answerWith(readPdf);
