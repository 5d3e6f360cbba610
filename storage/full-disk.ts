import type { Dexie } from 'dexie';

/** Makes the first use of `db` work once there is room again, which neither browser does by itself. */
export function recoverFromFullDisk(db: Dexie): void {
  // Chrome closes the database, and Dexie would take one failure to open it again as final.
  db.on('close', () =>
    // The queries that wait for this attempt must first hear that it failed.
    setTimeout(() => db.hasFailed() && !db.hasBeenClosed() && db.close({ disableAutoOpen: false })),
  );

  // Firefox turns the next write into a clean-up, which may only delete. So the next write is an empty one.
  function cleanUp({ target }: Event): void {
    const { db: connection, mode, error, objectStoreNames } = target as IDBTransaction;
    if (mode === 'readwrite' && error?.name === 'QuotaExceededError' && db.backendDB() === connection)
      connection.transaction([...objectStoreNames], 'readwrite');
  }
  db.on('ready', () => db.backendDB().addEventListener('abort', cleanUp, { capture: true }), true);
}
