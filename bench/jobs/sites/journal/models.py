from wagtail.fields import RichTextField
from wagtail.models import Page


class Section(Page):
    subpage_types = ["Article"]


class Article(Page):
    body = RichTextField(blank=True)
    content_panels = [*Page.content_panels, "body"]
    subpage_types = []
    preview_modes = []
