from wagtail.models import Collection, Locale, Page, Site

from .models import Article, Section

BODIES = {
    "Ferry times": "<h2>Winter</h2><p>The first ferry leaves at <b>07:10</b> from the north pier.</p>"
    "<ul><li>Bicycles go free</li><li>Dogs must be on a lead</li></ul>",
    "Fish market": "<p>The market is open on Saturdays.</p>",
    "Lighthouse tours": "<p>Tours start on the hour.</p>",
    "Regatta results": "<p>Twelve boats finished.</p>",
    "Storm warning": "<p>The east quay is closed.</p>",
}

# Wagtail's migrations would have made these three.
Locale.objects.create(language_code="en")
Collection.add_root(name="Root")
root = Page.add_root(title="Root", slug="root")

news = root.add_child(instance=Section(title="News"))
Site.objects.create(hostname="127.0.0.1", root_page=news, is_default_site=True)
for title, body in BODIES.items():
    news.add_child(instance=Article(title=title, body=body)).save_revision().publish()
