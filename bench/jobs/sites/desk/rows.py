from .models import Record

SALES = {"January": 41, "February": 56, "March": 48, "April": 83, "May": 67, "June": 35}
KINDS = {
    "stock": {f"Part {100 + n}": 10 + n * 37 % 90 for n in range(300)},
    "notes": {"Notes": "<h2>Monday</h2><p>Order <strong>forty</strong> bulbs from the old supplier.</p>"},
    "queue": {name: n for n, name in enumerate(["Pack orders", "Call the bank", "Count stock", "Mend the sign"])},
    "sales": {**SALES, "Best month": ""},
}
for kind, values in KINDS.items():
    Record.objects.bulk_create(Record(kind=kind, name=name, value=value) for name, value in values.items())
