from django.db import models


class Named(models.Model):
    name = models.CharField(max_length=80)

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self):
        return self.name


class Customer(Named):
    email = models.EmailField(unique=True)
    phone = models.CharField(max_length=20, blank=True)
    country = models.CharField(max_length=20, choices={name: name for name in ["France", "Japan", "Kenya", "Norway"]})
    newsletter = models.BooleanField(default=False)


class Tag(Named):
    pass


class Product(Named):
    sku = models.CharField("SKU", max_length=12, unique=True)
    price = models.DecimalField(max_digits=8, decimal_places=2)
    description = models.TextField(blank=True)
    manual = models.FileField(blank=True)
    tags = models.ManyToManyField(Tag, blank=True)


class Order(models.Model):
    customer = models.ForeignKey(Customer, models.CASCADE)
    status = models.CharField(max_length=10, default="New", choices={name: name for name in ["New", "Paid", "Shipped"]})
    delivery = models.DateField()

    def __str__(self):
        return f"Order {self.pk}"

    def total(self):
        return sum(line.quantity * line.product.price for line in self.line_set.all())


class Line(models.Model):
    order = models.ForeignKey(Order, models.CASCADE)
    product = models.ForeignKey(Product, models.PROTECT)
    quantity = models.PositiveIntegerField()


class Parcel(models.Model):
    code = models.CharField(max_length=12)
    grams = models.PositiveIntegerField()
