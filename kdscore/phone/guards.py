"""What a request must have before it reaches any route."""

from collections.abc import Iterable
from secrets import compare_digest, token_urlsafe
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

MOST_BYTES = 50_000_000
IDLE_SECONDS = 3 * 60 * 60
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """Lets through only requests with the secret, for our own address and from our own page."""

    def __init__(self, application: WSGIApplication, host: str) -> None:
        self.application, self.host = application, host.removesuffix(":80")
        self._secret = token_urlsafe(16)
        self.link = f"http://{self.host}/{self._secret}/"

    def __call__(self, request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        first, _, path = request.get("PATH_INFO", "").removeprefix("/").partition("/")
        is_ours = request.get("HTTP_ORIGIN") in (None, f"http://{self.host}")
        has_the_secret = compare_digest(first.encode(), self._secret.encode())
        if not (has_the_secret and is_ours and request.get("HTTP_HOST") == self.host):
            start("403 Forbidden", [("Content-Type", "text/plain"), *HEADERS.items()])
            return [b"Scan the code on the computer's screen."]
        request.update(SCRIPT_NAME=f"/{self._secret}", PATH_INFO=f"/{path}")
        return self.application(request, start)
