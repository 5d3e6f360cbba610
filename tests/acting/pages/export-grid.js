import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';

ModuleRegistry.registerModules([AllCommunityModule]);
const main = document.querySelector('main');
main.innerHTML = '<button>Get rows</button><div style="height: 200px"></div>';
const rowData = Array.from({ length: 500 }, (_, index) => ({ item: `Lamp ${index + 1}`, stock: index }));
const grid = createGrid(main.lastChild, { rowData, columnDefs: [{ field: 'item' }, { field: 'stock' }] });
main.firstChild.onclick = () => grid.exportDataAsCsv({ fileName: 'stock.csv' });
