"""The guard alone, in front of an application that repeats the path which it was given."""

import pytest
from werkzeug.test import Client, create_environ, run_wsgi_app
from werkzeug.wrappers import Request, Response

from kdscore.language import speaking
from kdscore.phone.guards import HEADERS, Guard
from kdscore.phone.link import Link

LINK = Link("127.0.0.1", 8765, "secret")


@Request.application
def repeat_the_path(request):
    return Response(f"{request.script_root} {request.path}")


def ask(path, link=LINK, host="127.0.0.1:8765", **headers):
    client = Client(Guard(repeat_the_path, lambda: link))
    return client.get(path, base_url=f"http://{host}", headers=headers)


@pytest.mark.parametrize("headers", [{}, {"Origin": "http://127.0.0.1:8765"}])
def test_a_request_with_the_secret_is_passed_on_without_the_secret_in_its_path(headers):
    assert ask("/secret/games/1/", **headers).text == "/secret /games/1/"


@pytest.mark.parametrize(
    "wrong",
    [
        {"path": "/"},
        {"path": "/secre/"},
        {"path": "/games/secret/"},
        {"path": "/secret/", "link": None},
        {"path": "/secret/", "host": "localhost:8765"},
        {"path": "/secret/", "host": "127.0.0.1"},
        {"path": "/secret/", "Origin": "http://127.0.0.1:1"},
        {"path": "/secret/", "Origin": "null"},
    ],
)
def test_a_request_with_a_wrong_secret_host_or_origin_is_refused(wrong):
    refusal = ask(**wrong)
    assert refusal.status_code == 403
    assert "<h2>This link does not work any more." in refusal.text
    assert set(HEADERS.items()) <= set(refusal.headers)


def test_a_refusal_says_which_language_it_is_in():
    with speaking("de"):
        assert '<html lang="de">' in ask("/").text


def test_a_request_without_a_path_is_refused():
    request = create_environ(base_url="http://127.0.0.1:8765")
    del request["PATH_INFO"]
    _, status, _ = run_wsgi_app(Guard(repeat_the_path, lambda: LINK), request)
    assert status.startswith("403")
