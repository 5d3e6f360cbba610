import json

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from .models import Record


def page(request, kind):
    """Shows the records of one kind, and takes new values for them by name."""
    records = Record.objects.filter(kind=kind)
    if request.method != "POST":
        return render(request, f"{kind}.html", {"kind": kind, "values": dict(records.values_list("name", "value"))})
    for name, value in json.loads(request.body).items():
        records.filter(name=name).update(value=value)
    return HttpResponse()


urlpatterns = [path("<slug:kind>/", page)]
