"""Reads table files without any of Sidehand's code. Prints each sheet's rows, and what each cell may be worth."""
import csv
import datetime
import io
import json
import re
import sys
import unicodedata

import openpyxl
from dateutil import parser
from python_calamine import CalamineWorkbook, SheetVisibleEnum


def numbers(text):
    """By decimal mark."""
    match = re.fullmatch(r"([-+(]?)\s*[^\w\s.,-]?\s*(-?)(\d[\d.,' ]*|[.,]\d+)\s*(?:[^\w\s]|[A-Z]{3})?", text)
    found = {}
    for mark, group in (".,", ",.") if match else ():
        digits = match[3].strip()
        if re.fullmatch(rf"(\d*|[1-9]\d{{0,2}}([{group}' ]\d{{3}})+)(\{mark}\d+)?", digits):
            value = float(re.sub(f"[{group}' ]", "", digits).replace(mark, "."))
            found[mark] = -value if match[1] in ("-", "(") or match[2] else value
    return found


def dates(text):
    """By the order of day and month."""
    found = {}
    if not re.search(r"\d+[-/. ]\w+[-/., ]+\d\d|^(19|20)\d{6}$", text):
        return found
    for order in ("dmy", "mdy"):
        try:
            day = parser.parse(text, dayfirst=order == "dmy" and not re.match(r"\d{4}", text), ignoretz=True)
        except (ValueError, OverflowError):
            continue
        parts = [int(part) for part in re.findall(r"\d+", text)]
        is_numeric = re.match(r"\d\d?[-/.]\d", text)
        if not is_numeric or parts[0] == (day.day if order == "dmy" else day.month):
            found[order] = day.date().isoformat()
    return found


def readings(cell):
    if isinstance(cell, bool) or cell is None:
        return {}
    if isinstance(cell, (int, float)):
        return {"own": cell, **(dates(str(int(cell))) if cell == int(cell) else {})}
    if isinstance(cell, datetime.timedelta):
        return {"own": cell.total_seconds() / 3600}
    if isinstance(cell, datetime.date):
        return {"own": cell.isoformat()[:10]}
    text = unicodedata.normalize("NFKC", str(cell)).strip()
    return {**numbers(text), **dates(text)}


def described(rows):
    """A column's cells are read in the ways that read the most of them."""
    read = [[readings(cell) for cell in row] for row in rows]
    for place in range(max(map(len, rows), default=0)):
        column = [row[place] for row in read if place < len(row)]
        for one, other in (".,", ",.", ("dmy", "mdy"), ("mdy", "dmy")):
            if sum(one in cell for cell in column) > sum(other in cell for cell in column):
                for cell in column:
                    if one in cell:
                        cell.pop(other, None)
    return [
        [{"text": "" if cell is None else str(cell).strip(), "values": list(set(values.values()))} for cell, values in zip(row, each)]
        for row, each in zip(rows, read)
    ]


def sheets(path, encoding):
    data = open(path, "rb").read()
    if data[:2] not in (b"PK", b"\xd0\xcf"):
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else encoding.replace("utf-8", "utf-8-sig"))
        splits = (list(csv.reader(io.StringIO(text, None), delimiter=mark)) for mark in ";\t,")
        return [max(splits, key=lambda rows: sorted(map(len, filter(None, rows)))[-1 - len(rows) // 5])]
    try:
        book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
        percent = lambda cell: isinstance(cell.value, (int, float)) and "%" in cell.number_format
        return [
            [[cell.value * 100 if percent(cell) else cell.value for cell in row] for row in sheet.iter_rows()]
            for sheet in book.worksheets
            if sheet.sheet_state == "visible"
        ]
    except Exception:
        book = CalamineWorkbook.from_path(path)
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        return [book.get_sheet_by_name(name).to_python() for name in shown]


result = []
for path, encoding in json.loads(sys.argv[1]):
    try:
        result.append({"sheets": [described(rows) for rows in sheets(path, encoding)]})
    except Exception as error:
        result.append({"error": repr(error)})
json.dump(result, sys.stdout)
