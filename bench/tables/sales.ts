const STATUSES = ['paid', 'paid', 'paid', 'sent', 'void'];
const CUSTOMERS = ['Atelier Noé', 'Birch & Sons', '"Kiln, Ltd"', 'Южный Порт', '东湖茶行'];

export const QUERIES = {
  total: "SELECT count(*), sum(amount) FROM sales WHERE status = 'paid'",
  'by month':
    "SELECT substr(date, 1, 7) AS month, count(*), sum(amount) FROM sales WHERE status = 'paid' GROUP BY month",
};

/** A seeded export, and what its paid rows come to, counted in whole cents. */
export function sales(count: number) {
  let seed = 6;
  function random(below: number) {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  }
  const twoDigits = (value: number) => String(value).padStart(2, '0');
  const lines = ['invoice,date,customer,status,quantity,amount'];
  let paidCents = 0;
  for (let row = 1; row <= count; row++) {
    const [status, cents] = [STATUSES[random(5)], random(500_000)];
    const date = `2026-${twoDigits(1 + random(12))}-${twoDigits(1 + random(28))}`;
    lines.push(`INV-${row},${date},${CUSTOMERS[random(5)]},${status},${1 + random(40)},${(cents / 100).toFixed(2)}`);
    if (status === 'paid') paidCents += cents;
  }
  return { csv: `${lines.join('\n')}\n`, paid: paidCents / 100 };
}
