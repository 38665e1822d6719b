"""Schemathesis sends the API valid and invalid requests, made from its own schema."""

import re

import pytest
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections, transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from accounts.tokens import issue_token
from tests.support.routes import guarded_routes

pytestmark = [pytest.mark.services, pytest.mark.timeout(1800)]


@pytest.fixture
def application(no_name_resolves):
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def real_parameters(operation, values):
    """The ids that take a request past the 404, to the code that reads its query and body."""
    names = re.findall(r"{(\w+)}", operation.path)
    for route in guarded_routes():
        if re.sub(r"<.*?>", "*", str(route)) == re.sub(r"{.*?}", "*", operation.path):
            return dict(zip(names, (str(values[key]) for key in route.keys(values)), strict=True))
    raise AssertionError(f"{operation.path} is in the schema, and has no route")


def test_no_generated_request_gets_a_server_error(site, application):
    import schemathesis

    schema = schemathesis.openapi.from_wsgi("/api/v1/schema", application)
    headers = {"Authorization": f"Bearer {issue_token(site.people['admin'], 'test')[1]}"}
    failures, statuses = {}, set()

    def try_out(operation):
        real = real_parameters(operation, site.values)
        valid = operation.as_strategy()
        has_input = len(operation.query) or len(operation.body)
        invalid = operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE) if has_input else valid

        @settings(max_examples=40 if has_input else 4, phases=[Phase.generate])
        @given(valid | invalid, st.sampled_from([real, real, real, None]))
        def send(case, parameters):
            case.path_parameters = parameters or case.path_parameters
            with transaction.atomic():
                status = case.call(headers=headers).status_code
                transaction.set_rollback(True)
            statuses.add(status)
            if status >= 500:
                failures[operation.label] = (case.path_parameters, case.query, case.body)

        send()

    for found in schema.get_all_operations():
        try_out(found.ok())
    assert failures == {}
    assert {200, 201, 202, 400, 404} <= statuses
