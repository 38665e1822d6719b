"""Reads and uploads on PostgreSQL with 100,000 captures and 1,000,000 segmentations, all generated."""

import os
from contextlib import closing

import click
import psycopg2
import pytest

from benchmarks.reporting import report, skip
from benchmarks.scale_reads import measure_reads
from benchmarks.scale_site import ScaleSite, scale_site
from benchmarks.scale_uploads import measure_uploads


def measure_size(site: ScaleSite) -> None:
    with closing(psycopg2.connect(site.database_url)) as database, database.cursor() as cursor:
        cursor.execute("SELECT sum(pg_table_size(relid)), sum(pg_indexes_size(relid)) FROM pg_stat_user_tables")
        for name, size in zip(("Tables", "Indexes"), cursor.fetchall()[0], strict=True):
            report(f"{name}, for one capture with its ten segmentations", int(size) / site.captures / 1000, "kB")


@click.command(help=__doc__)
@click.option("--captures", type=click.IntRange(40_000), default=100_000, show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=30, show_default=True, help="Requests of each read.")
@click.option("--rate", type=click.IntRange(1), default=50, show_default=True, help="Uploads a second.")
@click.option("--seconds", type=click.IntRange(1), default=60, show_default=True)
def main(captures: int, rounds: int, rate: int, seconds: int) -> None:
    report("Load of the machine before", os.getloadavg()[0])
    with scale_site(captures) as full:
        measure_size(full)
        with scale_site(captures // 10) as tenth:
            measure_reads(tenth, full, rounds)
        measure_uploads(full, rate, seconds)


if __name__ == "__main__":
    try:
        main()
    except pytest.skip.Exception as missing_program:
        skip(missing_program)
