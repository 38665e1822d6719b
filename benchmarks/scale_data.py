"""Fills an empty PostgreSQL site with generated pages and segmentations, by SQL. Django must be set up."""

import json
import random

from django.db import connection
from django.db.models import Model
from django.test import Client

from accounts.models import User
from benchmarks.site import PAGE_SIZE, generated_blocks
from evaluation.models import CaptureAgreement
from pageseg.consensus.majority import score, support, tally
from repository.collections import get_or_add_category
from repository.models import Capture, Page
from repository.named_collections import get_or_add_collection
from segmentations.models import Best, Segmentation, Standing

PEOPLE_A_CAPTURE = 10
CAPTURES_A_PERSON = 50
"""There is one account for this many captures."""

_SLUGS = ("large", "one", "two", "three", "four", "closed")
_CATEGORIES = 5


def fill(captures: int) -> str | None:
    """Half the pages are in `large`, and a tenth in each other collection. `closed` is for members only.

    Gives the key of a contributor's session.
    """
    collections = [get_or_add_collection(slug, public=slug != "closed")[0] for slug in _SLUGS]
    categories = [get_or_add_category(each, f"Kind {n}").pk for each in collections for n in range(_CATEGORIES)]
    people = captures // CAPTURES_A_PERSON
    first_person = User.objects.bulk_create(User(username=f"generated{n}", password="!") for n in range(people))[0].pk
    chance = random.Random(1)
    ballots = [generated_blocks(chance) for _ in range(PEOPLE_A_CAPTURE)]
    counted = tally(ballots)
    place = "greatest(0, n %% 10 - 4)"
    pages = f"generate_series(0, {captures - 1}) n"
    word = "substr(md5(n::text), 1, 8)"
    url = f"'https://site' || n %% 500 || '.example/' || {word}"
    with connection.cursor() as cursor:
        # The rows are made to fit, and checking a million foreign keys would double the time.
        cursor.execute("SET session_replication_role = replica; SET synchronous_commit = off")
        cursor.execute("CREATE TEMPORARY TABLE ballot (k int, blocks jsonb, votes jsonb, score int, support int)")
        for k, (blocks, votes) in enumerate(zip(ballots, counted.votes, strict=True)):
            row: list[int | str] = [
                k,
                json.dumps([block.to_json() for block in blocks]),
                json.dumps(votes),
                score(votes),
                support(votes),
            ]
            cursor.execute("INSERT INTO ballot VALUES (%s, %s, %s, %s, %s)", row)
        best = json.dumps([voted.to_json() for voted in counted.best])
        cursor.execute("CREATE TEMPORARY TABLE agreed AS SELECT %s::jsonb AS blocks", [best])
    _insert(
        Page,
        pages,
        id=_id("n"),
        cover_id=_id("n"),
        collection_id=f"(ARRAY{[each.pk for each in collections]})[{place} + 1]",
        category_id=f"(ARRAY{categories})[{place} * {_CATEGORIES} + n / 10 %% {_CATEGORIES} + 1]",
        has_work="true",
        url=url,
        key=f"encode(sha256(({url})::bytea), 'hex')",
        title=f"'Generated page ' || {word}",
        search_text=f"'generated page ' || {word} || ' ' || {url}",
    )
    size = {name: str(value) for name, value in PAGE_SIZE.items()}
    _insert(Capture, pages, id=_id("n"), page_id=_id("n"), origin="'size'", **size)
    segmentation_id = _id(f"n * {PEOPLE_A_CAPTURE} + k")
    _insert(
        Segmentation,
        f"{pages}, LATERAL (SELECT * FROM ballot WHERE n >= 0 OFFSET 0) ballot",
        id=segmentation_id,
        capture_id=_id("n"),
        author_id=f"{first_person} + (abs(hashint4(n) / 2) + k * 7) %% {people}",
        granularity="5",
        blocks="blocks",
        score="score",
        support="support",
    )
    done = {"capture_id": _id("n"), "granularity": "5", "contributors": str(PEOPLE_A_CAPTURE)}
    all_votes = f"(SELECT jsonb_object_agg({segmentation_id}, votes) FROM ballot)"
    _insert(Best, f"{pages}, agreed", **done, method="'majority'", blocks="blocks", votes=all_votes, computed="1")
    f1 = "abs(hashint4(n) / 2) %% 1000 / 1000.0"
    figures = ", ".join(f"'{name}', jsonb_build_object('f1', {f1}, 'max', 1)" for name in ("overall", "pixels"))
    _insert(CaptureAgreement, pages, **done, f1=f1, figures=f"jsonb_build_object({figures})")
    _insert(
        Standing,
        "segmentations_segmentation JOIN repository_page ON cover_id = capture_id GROUP BY author_id, collection_id",
        user_id="author_id",
        collection_id="collection_id",
        points="sum(support)",
        segmentations="count(*)",
    )
    for collection in collections:
        collection.page_count = collection.pages.count()
        collection.save()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")
    client = Client()
    client.force_login(User.objects.get(username="generated3"))
    return client.session.session_key


def _id(number: str) -> str:
    return f"lpad(to_hex({number}), 32, '0')::uuid"


def _insert(model: type[Model], source: str, **expressions: str) -> None:
    """The other columns get their defaults."""
    others = [
        field for field in model._meta.concrete_fields if field.column not in expressions and not field.primary_key
    ]
    columns = ", ".join(f'"{name}"' for name in [*expressions, *(field.column for field in others)])
    values = ", ".join([*expressions.values(), *(f"%s::{field.db_type(connection)}" for field in others)])
    defaults = [field.get_db_prep_save(field.get_default(), connection) for field in others]
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {model._meta.db_table} ({columns}) SELECT {values} FROM {source}", defaults)
