"""Signing up and logging in, by page and through allauth's headless API."""

import re

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.test import Client

from accounts.models import User

PASSWORD = "correct horse staple"
AUTH = "/_allauth/app/v1/auth"


def link_in(mail):
    return re.search(r"http://testserver(/\S+)", mail.body)[1]


def call(path, data, **headers):
    return Client().post(f"{AUTH}/{path}", data, content_type="application/json", headers=headers)


def sign_up(road, name, address, **more):
    if road == "api":
        return call("signup", {"username": name, "email": address, "password": PASSWORD, **more})
    return Client().post("/accounts/signup/", {"username": name, "email": address, "password1": PASSWORD, **more})


def confirmed(name, address):
    """An account as any version stored it, whatever today's rules say."""
    user = User.objects.create(username=name, email=address, password=make_password(PASSWORD))
    EmailAddress.objects.create(user=user, email=address, verified=True, primary=True)
    return user


def logs_in(name, password=PASSWORD):
    return call("login", {"username": name, "password": password}).status_code == 200
