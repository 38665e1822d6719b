"""Runs a quick part of the tests on the lowest versions in requirements.txt: `python -m tests.on_lowest_versions`."""

import subprocess
import sys

from tests.support.data import ROOT

ENVIRONMENT = ROOT / ".venv" / "lowest"
_DEPLOYMENT = "mob/test_deployment.py::"

# Between them, they put every requirement to work.
TESTS = [
    # gunicorn, Celery, redis, psycopg2, django-storages, boto3, python-json-logger and prometheus-client
    f"{_DEPLOYMENT}test_files_sent_to_one_machine_are_in_the_bucket_and_served_by_the_other",
    f"{_DEPLOYMENT}test_logs_are_json_and_metrics_add_up_all_processes",
    f"{_DEPLOYMENT}test_a_best_segmentation_does_not_wait_for_jobs",
    "mob/test_redis_address.py::test_no_connection_takes_a_bad_certificate[another host]",
    # Django and its extensions, waitress, filelock and platformdirs
    "accounts/test_sign_up.py",
    "accounts/test_lab_login.py",
    "mob/test_schema.py",
    "mob/test_end_to_end.py::test_retries_that_race_store_one_segmentation[embedded]",
    "segmentations/test_upload.py",
    # Playwright, warcio, Pillow, tinycss2, click and tqdm
    "pageseg/capture/test_sources.py",
    "pageseg/files/test_warc.py",
    "pageseg/formats/test_exports.py",
    "pageseg/formats/test_standalone_page.py",
    "mob/cli/commands/test_wrapper.py",
    # Babel
    "pageseg/mining/values/test_prices.py",
    "pageseg/mining/values/test_dates.py",
    # PyArrow
    "pageseg/corpus/test_row_files.py",
    # selectolax, w3lib, ijson, urllib3, brotli and backports.zstd
    "pageseg/files/test_body_decode.py",
    "pageseg/dom/test_parser.py",
    "pageseg/files/test_page_read.py",
    "pageseg/mining/test_outline.py",
    "pageseg/uses/test_edited_pages.py::test_divisions_take_new_tags_and_look_the_same",
    "pageseg/formats/test_data_set_read.py",
    "pageseg/fetch/test_request.py",
    "pageseg/client/test_connection.py",
    # NumPy, SciPy, Shapely, scikit-learn, threadpoolctl and publicsuffixlist
    "pageseg/consensus/test_fusion.py",
    "pageseg/metrics/test_edges.py",
    "pageseg/test_splits.py",
    "pageseg/segmenters/learned/test_model_train.py",
    # Main text, on selectolax, NumPy and regex
    "pageseg/mining/main_text/test_extract.py",
    "pageseg/mining/main_text/test_facts.py",
    "pageseg/mining/test_clustering.py",
    # PyYAML, rdflib, regex, Protego, tantivy and PyStemmer
    "pageseg/fetch/test_polite.py",
    "pageseg/mining/acquisition",
    "pageseg/mining/search",
]


def uv(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], cwd=ROOT, check=True)


def install() -> None:
    """The tests' own tools come in whatever versions fit."""
    versions, there = ENVIRONMENT / "versions.txt", ("--python", ENVIRONMENT)
    uv("venv", "--clear", "--python", sys.executable, ENVIRONMENT)
    lowest = ("--resolution", "lowest-direct", "--only-binary", ":all:")
    uv("pip", "compile", *there, *lowest, "requirements.txt", "--output-file", versions)
    uv("pip", "install", *there, "-r", versions, "-r", "requirements-dev.txt", "--editable", ".")


if __name__ == "__main__":
    install()
    chosen = sys.argv[1:] or ["--numprocesses", "2", "--dist", "loadfile"]
    command = [ENVIRONMENT / "bin" / "python", "-m", "pytest", "-m", "not slow", *chosen]
    sys.exit(subprocess.call([*command, *(f"tests/{name}" for name in TESTS)], cwd=ROOT))
