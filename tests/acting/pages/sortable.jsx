import { DndContext } from '@dnd-kit/core';
import { arrayMove, SortableContext, useSortable } from '@dnd-kit/sortable';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

function Item({ id }) {
  const { attributes, listeners, setNodeRef } = useSortable({ id });
  return (
    <div ref={setNodeRef} style={{ padding: 12 }} {...attributes} {...listeners}>
      {id}
    </div>
  );
}

function List() {
  const [items, setItems] = useState(['Paint', 'Sand', 'Oil']);
  window.items = items;
  const move = ({ active, over }) => setItems(arrayMove(items, items.indexOf(active.id), items.indexOf(over.id)));
  return (
    <DndContext onDragEnd={move}>
      <SortableContext items={items}>
        {items.map((id) => (
          <Item key={id} id={id} />
        ))}
      </SortableContext>
    </DndContext>
  );
}

createRoot(document.querySelector('main')).render(<List />);
