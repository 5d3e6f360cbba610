"""Prints the words and the table rows that pdfplumber finds in each PDF."""
import json
import sys

import pdfplumber


def is_overprinted(page):
    places = {(char["text"], round(char["x0"]), round(char["top"])) for char in page.chars}
    return len(places) < len(page.chars) * 0.98


result = []
for path in sys.argv[1:]:
    with pdfplumber.open(path) as pdf:
        pages = [page.dedupe_chars() if is_overprinted(page) else page for page in pdf.pages]
        text = "\n".join(page.extract_text(x_tolerance_ratio=0.15) for page in pages)
        rows = [[cell or "" for cell in row] for page in pages for table in page.extract_tables() for row in table]
        result.append({"text": text, "rows": rows})
json.dump(result, sys.stdout)
