"""A message that was stored in one language is read in another."""

import itertools
import re
import time

import polib
import pytest
from django.utils import translation

from jobs.models import Job
from jobs.stored_messages import in_readers_language
from repository.models import Capture
from tests.support.data import ROOT
from tests.support.site import BLOCKS, api_as, make_capture, pages_as, segment

SPANISH = "No se encontró el host a.test. Comprueba cómo se escribe la dirección."
ENGLISH = "The host a.test was not found. Check the address's spelling."


def read_in(language, message):
    with translation.override(language):
        return in_readers_language(message)


@pytest.mark.parametrize(("stored_in", "language"), list(itertools.permutations(["en", "es", "fr"], 2)))
def test_every_sentence_of_the_catalogues_is_recognised(stored_in, language):
    def worded(english, language):
        with translation.override(language):
            text = translation.gettext(english)
        return re.sub(r"%\((\w+)\)[.\d]*[a-z]", lambda found: f"<{found[1]}>", text).replace("%%", "%")

    entries = polib.pofile(str(ROOT / "locale/es/LC_MESSAGES/django.po")).translated_entries()
    sentences = [each.msgid for each in entries if re.search(r" .*\.$", each.msgid) and not each.msgid_plural]
    sentences = [each for each in sentences if re.search(r"[a-z]", re.sub(r"%\(\w+\)\w", "", each))]
    meanings = {}
    for english in sentences:
        meanings.setdefault(worded(english, stored_in), set()).add(worded(english, language))
    assert len(meanings) > 500
    assert [stored for stored, right in meanings.items() if read_in(language, stored) not in right] == []


@pytest.mark.parametrize(
    ("stored", "english"),
    [
        (f"a.mhtml no se renderizó. {SPANISH}", f"a.mhtml was not rendered. {ENGLISH}"),
        (f"{SPANISH} {SPANISH}", f"{ENGLISH} {ENGLISH}"),
        (f"a.csv, línea 3: {SPANISH}", f"a.csv, line 3: {ENGLISH}"),
        (f"net::ERR_X. {SPANISH} As 0.0.9 put it.", f"net::ERR_X. {ENGLISH} As 0.0.9 put it."),
        ("", ""),
    ],
)
def test_messages_inside_and_beside_others(stored, english):
    assert read_in("en", stored) == english


def test_digits_are_grouped_again_and_peoples_text_stays():
    assert "8,000 characters" in read_in(
        "en", "La dirección es demasiado larga. Usa una de 8\u00a0000 caracteres como máximo."
    )
    assert "“Mi trabajo”" in read_in("en", "La colección «Mi trabajo» se ha eliminado. Elige otra.")


@pytest.mark.parametrize("name", ["My work", "Shop: Sign up", "Top 10 pages", "news, page 3 of 4.json"])
def test_a_name_that_looks_like_a_text_of_the_site_stays(name):
    assert read_in("es", f"{name}: {ENGLISH}") == f"{name}: {SPANISH}"
    assert read_in("es", f"{name}, line 3: {ENGLISH}") == f"{name}, línea 3: {SPANISH}"


def test_a_message_that_quotes_a_repetitive_input_costs_little():
    read_in("en", SPANISH)
    start = time.process_time()
    for part in ("a: ", "a, line 1: ", "No. ", "It holds no pages. "):
        for count in (19, 2000 // len(part), 100_000):
            read_in("fr", part * count)
    assert time.process_time() - start < 2


def test_an_admin_reads_a_spanish_suppliers_failure_in_english(collection, owner, admin):
    ready, failed = make_capture(collection, url="https://a.test/1"), make_capture(collection, url="https://a.test/2")
    Capture.objects.filter(pk=ready.pk).update(notes=[SPANISH])
    Capture.objects.filter(pk=failed.pk).update(status="failed", reason=SPANISH, supplier=owner)
    job = Job.objects.create(kind="any", state="failed", error=SPANISH, language="es", owner=owner)
    work = segment(ready, owner, BLOCKS)
    work.warnings = [{"code": "any", "message": SPANISH}]
    work.save()
    api = api_as(admin)
    assert api.get(f"/api/v1/captures/{failed.pk}").json()["reason"] == ENGLISH
    assert api.get(f"/api/v1/captures/{ready.pk}").json()["notes"] == [ENGLISH]
    assert api.get(f"/api/v1/jobs/{job.pk}").json()["error"] == ENGLISH
    assert api.get(f"/api/v1/segmentations/{work.pk}").json()["warnings"][0]["message"] == ENGLISH
    for each in (ready, failed, job):
        assert "The host a.test was not found" in pages_as(admin).get(each.get_absolute_url()).text
