from django.urls import path

from accounts.api import me
from accounts.api.own_data import MyData, MyDeletion
from accounts.api.people import Suspension
from accounts.views import account, activation_mail, audit_log, invitations, own_data, people, profile

urlpatterns = [
    path("accounts/activation/", activation_mail.activation_mail, name="activation-mail"),
    path("account/", account.account, name="account"),
    path("account/tokens/<int:token_id>/revoke/", account.revoke_token, name="revoke-token"),
    path("account/data/", own_data.download_data, name="download-data"),
    path("account/delete/", own_data.delete_account, name="delete-account"),
    path("people/<str:username>/", profile.profile, name="profile"),
    path("manage/people/", people.people, name="manage-people"),
    path("manage/people/<str:username>/role/", people.set_role, name="set-role"),
    path("manage/people/<str:username>/activate/", people.activate, name="activate"),
    path("manage/people/<str:username>/suspend/", people.set_suspension, {"suspended": True}, name="suspend"),
    path("manage/people/<str:username>/reinstate/", people.set_suspension, {"suspended": False}, name="reinstate"),
    path("manage/invitations/", invitations.invitations, name="invitations"),
    path("manage/invitations/<int:invitation_id>/revoke/", invitations.revoke_invitation, name="revoke-invitation"),
    path("manage/log/", audit_log.audit_log, name="audit-log"),
]

api_patterns = [
    path("me", me.Me.as_view(), name="me"),
    path("me/tokens", me.Tokens.as_view(), name="tokens"),
    path("me/tokens/<int:token_id>", me.TokenDetail.as_view(), name="token"),
    path("me/data", MyData.as_view(), name="my-data"),
    path("me/deletion", MyDeletion.as_view(), name="my-deletion"),
    path("people/<str:username>/suspension", Suspension.as_view(), name="suspension"),
]
