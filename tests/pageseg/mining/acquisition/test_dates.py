from datetime import date

import pytest
from babel.dates import format_date

from pageseg.mining.acquisition import Acquirer, Document, read_ontology

ONTOLOGY = read_ontology("name: event\npieces:\n  day: {type: string, format: date, cardinality: 1, cues: [date]}\n")


@pytest.mark.parametrize("language", ["de", "pl", "hr", "ga", "lv", "mt", "is", "sr", "sq", "hu", "el"])
def test_a_whole_date_is_found_in_the_pages_language(language):
    days = [date(2020, month, 5) for month in range(1, 13)]
    rows = (f"<table><tr><th>Date<td>{format_date(day, 'long', language)}</table>" for day in days)
    results = Acquirer(ONTOLOGY).acquire(Document(f"<html lang={language}><h1>Fair</h1>{row}") for row in rows)
    assert [result.normalised["day"] for result in results] == [[day.isoformat()] for day in days]
