"""The checks that a request must pass before it reaches any route."""

from collections.abc import Callable, Iterable
from html import escape
from secrets import compare_digest
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from kdscore.language import spoken, tr
from kdscore.phone.link import Link

MOST_BYTES = 50_000_000
IDLE_SECONDS = 3 * 60 * 60
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",  # with "no-referrer", a form's origin would be "null"
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_REFUSAL = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{words}</title>
<h2>{words}</h2>
</html>
"""


class Guard:
    """WSGI middleware that admits only requests with the link's secret, host and origin."""

    def __init__(self, application: WSGIApplication, link: Callable[[], Link | None]) -> None:
        """Wrap an application. `link` returns the valid link, or None to refuse everything.

        It is called for every request, so that a revoked link is refused at once.
        """
        self.application = application
        self.link = link

    def __call__(self, request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        """Pass an allowed request on without the secret in its path, or reply 403 Forbidden."""
        first, _, path = request.get("PATH_INFO", "").removeprefix("/").partition("/")
        link = self.link()
        if not link or not _is_allowed(request, first, link):
            start("403 Forbidden", [("Content-Type", "text/html; charset=utf-8"), *HEADERS.items()])
            words = tr("This link does not work any more. Scan the code on the computer's screen.")
            return [_REFUSAL.format(language=spoken(), words=escape(words)).encode()]
        request.update(SCRIPT_NAME=f"/{link.secret}", PATH_INFO=f"/{path}")
        return self.application(request, start)


def _is_allowed(request: WSGIEnvironment, secret: str, link: Link) -> bool:
    """Return whether a request has the link's secret and host, and no other site as its origin."""
    has_the_secret = compare_digest(secret.encode(), link.secret.encode())
    is_for_us = request.get("HTTP_HOST") == link.site
    is_from_our_page = request.get("HTTP_ORIGIN") in (None, f"http://{link.site}")
    return has_the_secret and is_for_us and is_from_our_page
