export const PRODUCTS = `name,price,category,stock
Sleeve for MacBook Pro,299,accessories,12
iPhone 16 Pro,8999,electronics,200
MacBook Pro 16,18999,electronics,50
Case for AirPods,99,accessories,40
AirPods Pro 3,1899,electronics,500
Учебник по Python,89,books,1000
Crème brûlée set,12.5,Kitchen,75
纯羊毛围巾,149.9,clothing,30
`;

export const INVOICES = `id,date,customer,status,total
INV-1040,2025-12-30,Große Werft,paid,310.00
INV-1042,2026-01-09,Café Lumière,paid,1280.50
INV-1044,2026-01-14,Южный Порт,sent,95.20
INV-1048,2026-01-26,"Quay Supplies, Ltd",paid,640.00
INV-1051,2026-02-02,Café Lumière,paid,2200.00
`;

export const JANUARY = "FROM invoices WHERE status = 'paid' AND date LIKE '2026-01-%'";

export const RUNAWAY =
  'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n, invoices';
