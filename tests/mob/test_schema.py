from django.core.management import call_command

from tests.support.site import api_as


def test_the_openapi_schema_is_valid_and_complete(db, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    upload = api_as().get("/api/v1/schema").json()["paths"]["/api/v1/segmentations"]["post"]
    assert {"201", "4XX"} <= upload["responses"].keys()


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out
