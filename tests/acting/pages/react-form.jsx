import Autocomplete from '@mui/material/Autocomplete';
import Button from '@mui/material/Button';
import Checkbox from '@mui/material/Checkbox';
import Dialog from '@mui/material/Dialog';
import FormControlLabel from '@mui/material/FormControlLabel';
import MenuItem from '@mui/material/MenuItem';
import Radio from '@mui/material/Radio';
import RadioGroup from '@mui/material/RadioGroup';
import Slider from '@mui/material/Slider';
import TextField from '@mui/material/TextField';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

const SIZES = ['Tiny', 'Small', 'Medium', 'Large', 'Extra large', 'Huge'];
const START = { name: 'Ada', size: 'Small', city: null, gift: false, speed: 'slow', day: '', volume: 10, digits: '' };

function Order() {
  const [order, setOrder] = useState(START);
  const [people, setPeople] = useState(['Ann', 'Bob', 'Cy']);
  const [terms, showTerms] = useState(false);
  const [status, setStatus] = useState('');
  const set = (key, value) => setOrder((old) => ({ ...old, [key]: value }));
  const bound = (key) => ({ value: order[key], onChange: (event) => set(key, event.target.value) });
  Object.assign(window, { order, people, setPeople });

  async function submit(event) {
    event.preventDefault();
    setStatus(await (await fetch('/order', { method: 'POST', body: JSON.stringify(order) })).text());
  }

  return (
    <form onSubmit={submit}>
      <h1>Order</h1>
      <TextField label="Name" {...bound('name')} />
      <TextField label="Size" select {...bound('size')}>
        {SIZES.map((size) => (
          <MenuItem key={size} value={size}>
            {size}
          </MenuItem>
        ))}
      </TextField>
      <Autocomplete
        options={['Paris', 'Parma', 'Perm', 'Porto']}
        value={order.city}
        onChange={(_, city) => set('city', city)}
        renderInput={(props) => <TextField {...props} label="City" />}
      />
      <FormControlLabel
        label="Gift"
        control={<Checkbox checked={order.gift} onChange={(_, on) => set('gift', on)} />}
      />
      <RadioGroup {...bound('speed')}>
        <FormControlLabel value="slow" label="Slow" control={<Radio />} />
        <FormControlLabel value="fast" label="Fast" control={<Radio />} />
      </RadioGroup>
      <TextField label="Day" type="date" {...bound('day')} />
      <Slider aria-label="Volume" {...bound('volume')} />
      <TextField
        label="Digits"
        value={order.digits}
        onChange={({ target }) => set('digits', target.value.replace(/\D/g, ''))}
      />
      <ul>
        {people.map((person, index) => (
          // Keyed by place, so that React hands one person's button to the next
          <li key={index}>
            {person} <Button onClick={() => setPeople(people.toSpliced(index, 1))}>Archive</Button>
          </li>
        ))}
      </ul>
      <Button onClick={() => showTerms(true)}>Terms</Button>
      <Dialog open={terms} onClose={() => showTerms(false)}>
        <p>All sales are final.</p>
      </Dialog>
      <Button type="submit" disabled={!order.name}>
        Finish
      </Button>
      <p role="status">{status}</p>
    </form>
  );
}

createRoot(document.querySelector('main')).render(<Order />);
