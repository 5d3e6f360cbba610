"""Makes a site's database and fills it. The arguments are the administrator's name and password."""
import sys
from importlib import import_module

import django
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import transaction

django.setup()
call_command("migrate", run_syncdb=True, verbosity=0)
with transaction.atomic():
    get_user_model().objects.create_superuser(sys.argv[1], password=sys.argv[2])
    import_module(f"{settings.SITE}.rows")
