import logging
import re

import pytest
from django.test import RequestFactory
from django.urls import URLResolver, get_resolver

from cardrally.logs import WithoutSecrets

SECRET = "Zx81-kQ_secret_0123456789"
NOT_SECRET = {"colour", "slug", "code", "sheet", "digest", "name", "uidb64", "file"}


def routes(patterns, prefix="/"):
    for one in patterns:
        if isinstance(one, URLResolver):
            yield from routes(one.url_patterns, prefix + str(one.pattern))
        else:
            yield prefix + str(one.pattern)


ROUTES = list(routes(get_resolver().url_patterns))


def logged(path, error, **headers):
    request = RequestFactory().get(path, headers=headers)
    record = {"msg": "Internal Server Error: %s", "args": (request.path,), "request": request}
    return WithoutSecrets().format(logging.makeLogRecord(record | {"exc_info": (type(error), error, None)}))


def test_text_in_a_route_is_either_named_token_or_known_to_be_no_secret():
    names = {name for route in ROUTES for name in re.findall(r"<(?!int:)(?:\w+:)?(\w+)>", route)}
    assert names - NOT_SECRET == {"token"}


@pytest.mark.parametrize("route", [route for route in ROUTES if "token>" in route])
def test_an_error_is_logged_without_the_links_secret(route):
    path = re.sub(r"<.*?>", lambda part: SECRET if "token" in part[0] else "1", route)
    hidden = path.replace(SECRET, "[hidden]")
    assert logged(path, KeyError(SECRET)) == f"Internal Server Error: {hidden}\nKeyError: '[hidden]'"


def test_nor_a_mistyped_link_a_phones_token_or_a_row_that_the_database_quotes():
    assert SECRET not in logged(f"/pass/{SECRET}", ValueError())
    assert SECRET not in logged("/api/v1/draws", KeyError(SECRET), Authorization=f"Bearer {SECRET}")
    assert SECRET not in logged("/", ValueError(f"duplicate key\nDETAIL:  Key (token)=({SECRET}) exists."))
