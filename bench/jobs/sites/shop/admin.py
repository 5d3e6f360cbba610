import csv

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpResponse

from .models import Customer, Line, Order, Parcel, Product

admin.site.site_header = "Lamp shop"


@admin.register(Customer)
class CustomerAdmin(admin.ModelAdmin):
    list_display = ["name", "email", "country"]
    list_filter = ["country"]
    search_fields = ["name", "email"]
    list_per_page = 25


@admin.register(Product)
class ProductAdmin(admin.ModelAdmin):
    list_display = ["name", "sku", "price"]
    search_fields = ["name", "sku"]
    filter_horizontal = ["tags"]
    list_per_page = 25


@admin.register(Parcel)
class ParcelAdmin(admin.ModelAdmin):
    list_display = ["code", "grams"]
    ordering = ["pk"]


class LineInline(admin.TabularInline):
    model = Line
    extra = 1


@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    list_display = ["__str__", "customer", "status", "delivery"]
    list_filter = ["status"]
    search_fields = ["customer__name"]
    autocomplete_fields = ["customer"]
    formfield_overrides = {models.DateField: {"widget": forms.DateInput({"type": "date", "min": "2031-03-03"})}}
    inlines = [LineInline]
    actions = ["mark_shipped", "export"]
    list_per_page = 25

    def render_change_form(self, *args, **kwargs):
        # The admin turns the browser's own checks off, which most sites leave on.
        response = super().render_change_form(*args, **kwargs).render()
        response.content = response.content.replace(b" novalidate", b"")
        return response

    @admin.action(description="Mark as shipped")
    def mark_shipped(self, request, orders):
        self.message_user(request, f"Marked {orders.update(status='Shipped')} as shipped.", "success")

    @admin.action(description="Export as CSV")
    def export(self, request, orders):
        response = HttpResponse(content_type="text/csv")
        response["Content-Disposition"] = 'attachment; filename="orders.csv"'
        writer = csv.writer(response)
        writer.writerow(["number", "customer", "status", "total"])
        writer.writerows([order.pk, order.customer, order.status, order.total()] for order in orders)
        return response
