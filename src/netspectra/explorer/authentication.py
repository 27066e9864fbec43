"""Token authentication for every request, since other users of a login node can reach a loopback port."""

import hmac
import re
from collections.abc import Callable, Iterable
from typing import Any

from werkzeug import Request, Response
from werkzeug.utils import redirect

FORBIDDEN_MESSAGE = "This page requires a token. Open the full URL that `netspectra explore` printed.\n"
CONTENT_SECURITY_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'; form-action 'none'"
)
SECURITY_HEADERS = {
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
}
type WSGIApplication = Callable[[dict[str, Any], Any], Iterable[bytes]]


def require_token(application: WSGIApplication, token: str) -> WSGIApplication:
    """Wrap a WSGI application in middleware that authenticates every route.

    Parameters
    ----------
    application
        The application to protect.
    token
        The secret, accepted as the `token` query parameter or as a cookie.

    Returns
    -------
    WSGIApplication
        Middleware that exchanges the query parameter for a cookie, forwards same-origin requests that
        carry the cookie, and responds to all other requests with status 403.
    """

    def is_valid_token(candidate: str) -> bool:
        return hmac.compare_digest(candidate.encode(errors="replace"), token.encode())

    def handle_request(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        def start_secure_response(status: str, headers: list[tuple[str, str]], *exc_info: Any) -> Any:
            return start_response(status, [*headers, *SECURITY_HEADERS.items()], *exc_info)

        request, host = Request(environ, shallow=True), environ.get("HTTP_HOST", "")
        # Cookies are shared between ports, so the cookie name includes the port.
        cookie_name = "netspectra-" + re.sub(r"\D", "", host.rpartition(":")[2])
        # For the same reason, requests from a page on another user's port carry this cookie.
        is_same_origin = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        # A GET request has no Origin header. Top-level navigation is harmless and may deliver the token.
        if request.headers.get("Sec-Fetch-Dest") != "document":
            is_same_origin &= request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        if is_valid_token(request.args.get("token", "")):
            response = redirect("/")  # Removes the token from the address bar.
            response.set_cookie(cookie_name, token, httponly=True, samesite="Lax")
            return response(environ, start_secure_response)
        if is_same_origin and is_valid_token(request.cookies.get(cookie_name, "")):
            return application(environ, start_secure_response)
        return Response(FORBIDDEN_MESSAGE, 403)(environ, start_secure_response)

    return handle_request
