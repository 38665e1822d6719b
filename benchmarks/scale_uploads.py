"""A steady stream of uploads, and how soon each is in its best segmentation."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import psycopg2
import requests

from benchmarks.reporting import report
from benchmarks.scale_site import ScaleSite
from benchmarks.site import generated_blocks, upload
from tests.support.server import Api
from tests.support.services import Worker

_PEOPLE = 100
_PEOPLE_A_CAPTURE = 5
# A capture's uploads are this many apart, too far for their recomputations to coalesce.
_CAPTURES_AT_ONCE = 50

# Polling would load the server and blur the times, so the database notes each recomputation.
_NOTE_RECOMPUTATIONS = """
    CREATE UNLOGGED TABLE recomputation (capture_id uuid, contributors int, at timestamptz);
    CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO recomputation VALUES (NEW.capture_id, NEW.contributors, clock_timestamp()); RETURN NULL;
    END $$;
    CREATE CONSTRAINT TRIGGER note AFTER UPDATE OF computed ON segmentations_best INITIALLY DEFERRED
        FOR EACH ROW WHEN (NEW.method = 'majority') EXECUTE FUNCTION note();
"""
_DELAYS = """
    SELECT extract(epoch FROM min(at) - created_at)::float
    FROM (
        SELECT capture_id, created_at, row_number() OVER (PARTITION BY capture_id ORDER BY created_at) AS place
        FROM segmentations_segmentation WHERE id = ANY(%s::uuid[])
    ) upload
    JOIN recomputation ON recomputation.capture_id = upload.capture_id AND contributors >= place
    GROUP BY upload.capture_id, place, created_at
"""


def measure_uploads(site: ScaleSite, rate: int, seconds: int) -> None:
    tokens = site.web.tokens("uploader", _PEOPLE)
    with (
        Worker(site.web.environment) as worker,
        closing(psycopg2.connect(site.database_url)) as database,
        database.cursor() as cursor,
    ):
        database.autocommit = True
        site.parts["workers"] = worker.process.pid

        def wait_until_current(table: str) -> None:
            while True:
                cursor.execute(f"SELECT 1 FROM {table} WHERE due_at IS NOT NULL LIMIT 1")
                if not cursor.fetchone():
                    return
                time.sleep(0.5)

        # Viewing a capture has asked for its fusion, which is no part of this measure.
        cursor.execute("DELETE FROM segmentations_best WHERE computed = 0")
        # Two people on each page, so that the workers also load what measures agreement.
        _stream(site, tokens, "warm-up", rate=20, count=2 * _CAPTURES_AT_ONCE)
        wait_until_current("segmentations_best")
        wait_until_current("evaluation_captureagreement")
        cursor.execute(_NOTE_RECOMPUTATIONS)
        before, own = {part: site.cpu_by_process(part) for part in site.parts}, time.process_time()
        start = time.monotonic()
        answers = _stream(site, tokens, "stream", rate, rate * seconds)
        taken = time.monotonic() - start
        wait_until_current("segmentations_best")
        cpu = {part: site.cpu_since(before[part], part) for part in site.parts}
        cpu["this benchmark"] = time.process_time() - own
        ids = [stored for stored, _ in answers if stored]
        cursor.execute(_DELAYS, [ids])
        delays = [delay for (delay,) in cursor]
    assert len(delays) == len(ids)
    report(f"Uploads a second, of {rate} offered for {seconds} s", round(len(ids) / taken), at_least=50)
    report("Errors", len(answers) - len(ids), at_most=0)
    report("Answer, at the 95th percentile", np.percentile([late for _, late in answers], 95) * 1000, "ms")
    report("Best segmentation current, at the median", float(np.median(delays)), "s")
    report("Best segmentation current, at the latest", max(delays), "s", at_most=2)
    for part, used in cpu.items():
        report(f"  CPU of {part} for one upload", used / len(answers) * 1000, "ms")
    report("Cores that 50 uploads a second keep busy", sum(cpu.values()) / len(answers) * 50, at_most=2)


def _stream(site: ScaleSite, tokens: list[str], name: str, rate: int, count: int) -> list[tuple[str | None, float]]:
    """Each upload's id and time. The time counts from when it was due, however far behind the server is."""
    chance, local = random.Random(1), threading.local()
    work = [generated_blocks(chance) for _ in range(count)]
    start = time.monotonic()

    def connect() -> None:
        local.session = Api(site.web)

    def send(number: int) -> tuple[str | None, float]:
        group, within = divmod(number, _CAPTURES_AT_ONCE * _PEOPLE_A_CAPTURE)
        turn, page = divmod(within, _CAPTURES_AT_ONCE)
        token, due = tokens[(page * _PEOPLE_A_CAPTURE + turn) % _PEOPLE], start + number / rate
        time.sleep(max(0, due - time.monotonic()))
        try:
            answer = upload(local.session, site.web, token, f"https://{name}.example/{group}/{page}", work[number])
            stored = answer.json()["id"] if answer.status_code == 201 else None
        except requests.RequestException:
            stored = None
        return stored, time.monotonic() - due

    with ThreadPoolExecutor(16, initializer=connect) as pool:
        return list(pool.map(send, range(count)))
