import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';

ModuleRegistry.registerModules([AllCommunityModule]);
const main = document.querySelector('main');
main.style.cssText = 'height: 400px; width: 700px';
const isWide = location.search === '?wide';
const extras = Array.from({ length: isWide ? 12 : 0 }, (_, place) => `x${place}`);
createGrid(main, {
  // Each row has an equal twin.
  rowData: Array.from({ length: isWide ? 60 : 200 }, (_, index) => ({
    item: `Item ${index >> 1}`,
    count: index >> 1,
    ...Object.fromEntries(extras.map((field) => [field, index >> 1])),
  })),
  columnDefs: [{ field: 'item', pinned: 'left' }, { field: 'count' }, ...extras.map((field) => ({ field }))],
  pagination: location.search === '?paged',
  paginationPageSize: 50,
});
