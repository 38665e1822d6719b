from django.urls import path

from webhooks import api, views

_PAGE, _API = "account/webhooks/<uuid:webhook_id>", "me/webhooks/<uuid:webhook_id>"

urlpatterns = [
    path("account/webhooks/", views.webhooks, name="webhooks"),
    path(f"{_PAGE}/", views.webhook, name="webhook"),
    path(f"{_PAGE}/edit/", views.edit, name="edit-webhook"),
    path(f"{_PAGE}/pause/", views.set_paused, {"paused": True}, name="pause-webhook"),
    path(f"{_PAGE}/resume/", views.set_paused, {"paused": False}, name="resume-webhook"),
    path(f"{_PAGE}/secret/", views.replace_secret, name="webhook-secret"),
    path(f"{_PAGE}/test/", views.send_test, name="test-webhook"),
    path(f"{_PAGE}/delete/", views.delete, name="delete-webhook"),
    path(f"{_PAGE}/deliveries/<uuid:delivery_id>/", views.delivery, name="webhook-delivery"),
    path(f"{_PAGE}/deliveries/<uuid:delivery_id>/retry/", views.send_again, name="retry-delivery"),
]

api_patterns = [
    path("webhook-events", api.Events.as_view(), name="webhook-events"),
    path("me/webhooks", api.Webhooks.as_view(), name="webhooks"),
    path(_API, api.WebhookDetail.as_view(), name="webhook"),
    path(f"{_API}/secret", api.Secret.as_view(), name="webhook-secret"),
    path(f"{_API}/test", api.TestDelivery.as_view(), name="test-webhook"),
    path(f"{_API}/deliveries", api.Deliveries.as_view(), name="webhook-deliveries"),
    path(f"{_API}/deliveries/<uuid:delivery_id>", api.DeliveryDetail.as_view(), name="webhook-delivery"),
    path(f"{_API}/deliveries/<uuid:delivery_id>/retry", api.SendAgain.as_view(), name="retry-delivery"),
]
