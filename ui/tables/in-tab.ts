/** A table of the user's by its id, or a query's result by its call's. */
export const openInTab = (what: { table: string } | { call: string }): void =>
  void window.open(`/table.html?${new URLSearchParams(what)}`);
