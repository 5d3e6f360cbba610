import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';

ModuleRegistry.registerModules([AllCommunityModule]);
const main = document.querySelector('main');
main.style.height = '400px';
window.rows = Array.from({ length: 200 }, (_, index) => ({
  item: `Item ${index + 1}`,
  town: ['Oslo', 'Bern'][index % 2],
  count: index % 3,
}));
createGrid(main, {
  rowData: window.rows,
  columnDefs: [
    { field: 'item', pinned: 'left' },
    {
      field: 'town',
      editable: true,
      cellEditor: 'agSelectCellEditor',
      cellEditorParams: { values: ['Oslo', 'Bern', 'Riga'] },
    },
    { field: 'count', editable: true },
  ],
  onRowDoubleClicked({ data }) {
    window.opened = data.item;
  },
});
