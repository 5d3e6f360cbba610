// Both halves of pdf.js run in this one worker, so that ending it ends all work on the file.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import type { RawDocument } from '@/schema/reading/parsing';
import { drawPdfPage } from './pdf/draw';
import { readPdf } from './pdf/read';
import { answerWith } from './worker';

answerWith((job: RawDocument | { blob: Blob; page: number }) => ('page' in job ? drawPdfPage(job) : readPdf(job)));
