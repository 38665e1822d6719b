from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import Token, User
from accounts.prepared import prepared_select, prepared_update
from accounts.tokens import issue_token

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    return [User.objects.create(username=name) for name in ("first", "second", "o'third %s")]


def test_a_select_is_written_once_and_answers_each_call_by_its_own_arguments(people):
    built = []

    @prepared_select
    def named(name, joined_before):
        built.append(name)
        return User.objects.filter(username=name, date_joined__lt=joined_before)

    later = timezone.now() + timedelta(days=1)
    assert [named(person.username, later) for person in people] == [[person] for person in people]
    assert named("first", later - timedelta(days=2)) == []
    assert named("first", later)[0].date_joined == people[0].date_joined
    assert len(built) == 1


def test_a_select_brings_related_rows_along(people, django_assert_num_queries):
    tokens = [issue_token(person, "test")[0] for person in people]
    with_digest = prepared_select(lambda digest: Token.objects.select_related("user").filter(digest=digest))

    with django_assert_num_queries(len(tokens)):
        assert [with_digest(token.digest)[0].user for token in tokens] == people


def test_a_fraction_is_not_cut_to_the_type_of_an_earlier_whole_number(people):
    below = prepared_select(lambda bound: User.objects.filter(pk__lt=bound, username="first"))

    assert below(people[0].pk) == []
    assert below(people[0].pk + 0.5) == [people[0]]


def test_an_update_changes_only_the_rows_of_each_call_and_counts_them(people):
    @prepared_update
    def rename(pk, name):
        return User.objects.filter(pk=pk), {"username": name, "email": F("username")}

    assert [rename(people[0].pk, "one"), rename(people[1].pk, "two"), rename(-1, "none")] == [1, 1, 0]
    stored = User.objects.filter(pk__in=[person.pk for person in people]).order_by("pk")
    assert list(stored.values_list("username", "email")) == [("one", "first"), ("two", "second"), ("o'third %s", "")]
