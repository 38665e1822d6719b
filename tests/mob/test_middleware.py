import pytest
from django.urls import reverse

from repository.models import Collection
from tests.support.site import pages_as


@pytest.mark.parametrize("fields", [{"name": "Secret", "other": ["a", "b\0"]}, {"name": "Secret", "\0": ""}])
def test_a_form_with_nul_in_any_field_is_refused_before_its_view(admin, private_collection, fields):
    address, pages = reverse("delete-collection", args=[private_collection.slug]), pages_as(admin)
    answer = pages.post(address, fields)
    assert (answer.status_code, "NUL character" in answer.text) == (400, True)
    assert Collection.objects.filter(pk=private_collection.pk).exists()
    assert pages.post(address, {"name": "Secret"}).status_code == 302
    assert not Collection.objects.filter(pk=private_collection.pk).exists()
