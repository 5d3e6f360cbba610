import Sortable from 'sortablejs';

const columns = { 'To do': ['Paint', 'Sand', 'Oil'], Finished: ['Saw'] };
const lists = Object.entries(columns).map(([title, items]) => {
  const column = document.querySelector('main').appendChild(document.createElement('section'));
  column.style.cssText = 'float: left; width: 200px';
  column.innerHTML = `<h2>${title}</h2><ul>${items.map((item) => `<li style="padding: 8px">${item}</li>`).join('')}</ul>`;
  Sortable.create(column.lastChild, { group: 'jobs', forceFallback: location.hash === '#pointer' });
  return column.lastChild;
});
window.board = () => lists.map((list) => Array.from(list.children, (item) => item.textContent).join(' '));
