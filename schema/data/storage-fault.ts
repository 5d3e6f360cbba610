import { t } from '@/lib/words';

/** One text for all causes: browsers report a full disk under many names, most of which do not say so. */
export const storageFaultText = (cause: Error): string =>
  t(
    'Sidehand stopped because it cannot use the browser’s storage, which usually means that the disk is full. Free some disk space, then try again. If there is room, restart the browser. ({cause})',
    { cause: cause.name },
  );
