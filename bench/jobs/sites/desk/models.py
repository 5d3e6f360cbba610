from django.db import models


class Record(models.Model):
    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=80)
    value = models.TextField()
