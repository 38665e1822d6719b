"""A person downloads their data, or deletes their account."""

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import personal_data
from accounts.account_deletion import close_account
from accounts.form_errors import errors_shown_on
from accounts.permissions import Action, requires, user_of


class DeletionForm(forms.Form):
    work = forms.ChoiceField(
        label=gettext_lazy("Your segmentations and uploads"),
        widget=forms.RadioSelect,
        choices=[
            ("keep", gettext_lazy("Keep them without my name. Whoever sees them now still will")),
            ("delete", gettext_lazy("Delete them too, except uploads on which others have worked")),
        ],
    )
    username = forms.CharField(label=gettext_lazy("Type your user name to confirm"), max_length=150)


@requires(Action.MANAGE_OWN_ACCOUNT)
def download_data(request: HttpRequest) -> HttpResponseBase:
    return personal_data.download(user_of(request))


@requires(Action.MANAGE_OWN_ACCOUNT)
def delete_account(request: HttpRequest) -> HttpResponse:
    form = DeletionForm(request.POST or None)
    if form.is_valid():
        given = form.cleaned_data
        with errors_shown_on(form):
            close_account(user_of(request), typed_name=given["username"], keep_work=given["work"] == "keep")
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})
