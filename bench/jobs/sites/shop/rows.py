from datetime import date, timedelta
from itertools import product

from .models import Customer, Order, Parcel, Product, Tag

FIRST = ["Amara", "Bruno", "Chiyo", "Dagny", "Emil", "Farida", "Goran", "Hanne"]
LAST = ["Achieng", "Berg", "Carrel", "Mori", "Njoroge", "Solheim"]
COUNTRIES = ["France", "Japan", "Kenya", "Norway"]
FINISHES = ["Brass", "Copper", "Glass", "Linen", "Oak", "Steel"]
KINDS = ["desk lamp", "floor lamp", "lantern", "pendant", "wall light"]
DESCRIPTION = """Made to order in our own workshop.

The cable is 1.5 metres long and has a switch. It takes one E27 bulb, which is not included.

Wipe it with a dry cloth."""

for name in ["Bestseller", "Clearance", "Dimmable", "Outdoor"]:
    Tag.objects.create(name=name)

customers = [
    Customer.objects.create(
        name=f"{first} {last}",
        email=f"{first}.{last}@example.com".lower(),
        phone=f"555-{1000 + n * 173}",
        country=COUNTRIES[n % 4],
    )
    for n, (first, last) in enumerate(product(FIRST, LAST))
]
products = [
    Product.objects.create(name=f"{finish} {kind}", sku=f"L-{100 + n}", price=20 + n * 7, description=DESCRIPTION)
    for n, (finish, kind) in enumerate(product(FINISHES, KINDS))
]
for n in range(60):
    order = Order.objects.create(
        customer=customers[n * 7 % 20],
        status=["New", "Paid", "Shipped"][n % 3],
        delivery=date(2031, 3, 10) + timedelta(n),
    )
    order.line_set.create(product=products[n * 11 % 30], quantity=1 + n % 4)

# Each has an equal twin.
Parcel.objects.bulk_create(Parcel(code=f"Box {n // 2}", grams=n // 2 * 7 % 900) for n in range(10_000))
