from django.urls import path

from accounts.api import me
from accounts.views import people, profile, tokens

urlpatterns = [
    path("account/", tokens.account, name="account"),
    path("account/tokens/<int:pk>/revoke/", tokens.revoke_token, name="revoke-token"),
    path("people/<str:username>/", profile.profile, name="profile"),
    path("manage/people/", people.people, name="manage-people"),
    path("manage/people/<str:username>/role/", people.set_role, name="set-role"),
]

api_patterns = [
    path("me", me.Me.as_view(), name="me"),
    path("me/tokens", me.Tokens.as_view(), name="tokens"),
    path("me/tokens/<int:pk>", me.TokenDetail.as_view(), name="token"),
]
