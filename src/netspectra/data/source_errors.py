"""Why a source did not provide a file, and whether a retry may resolve it."""

import ssl
from collections.abc import Iterator
from contextlib import suppress

import requests
import urllib3

TRANSIENT_STATUS_CODES = {408, 425, 429, *range(500, 600)} - {501, 505, 511}
PROXY_HINT = "check http_proxy, https_proxy and no_proxy"


class SourceError(Exception):
    """A source did not provide a valid file."""


class TransientSourceError(SourceError):
    """A source failed in a way that a retry, at least `retry_after` seconds later, may resolve."""

    def __init__(self, message: str, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class UnreachableSourceError(TransientSourceError):
    """No connection was established, as on an offline machine."""


def classify_status(response: requests.Response) -> SourceError:
    """Return the error for a `response` that does not contain the file."""
    message = f"HTTP {response.status_code}"
    if response.status_code == 407:
        return SourceError(f"proxy error: {message}, authentication required; {PROXY_HINT}")
    if requests.utils.select_proxy(response.url, requests.utils.get_environ_proxies(response.url)):
        message += " through a proxy"
    if response.status_code not in TRANSIENT_STATUS_CODES:
        return SourceError(message)
    with suppress(urllib3.exceptions.InvalidHeader):
        seconds = urllib3.Retry().parse_retry_after(response.headers.get("Retry-After", ""))
        return TransientSourceError(f"{message}, Retry-After {seconds:.0f} s", seconds)
    return TransientSourceError(message)


def classify_request_error(error: OSError | ValueError) -> SourceError:
    """Return the error for an exception that `requests.get` raised before the response's body."""
    causes = list(_iterate_causes(error))
    # Unlike the outer messages, the innermost never contains the proxy's URL, which may have a password.
    cause = causes[-1]
    if isinstance(error, requests.exceptions.InvalidProxyURL):
        return SourceError(f"proxy error: its URL is malformed; {PROXY_HINT}")
    if isinstance(error, requests.exceptions.ProxyError):
        return UnreachableSourceError(f"proxy error: {cause}; {PROXY_HINT}")
    if isinstance(cause, ssl.SSLCertVerificationError):
        return SourceError(
            f"TLS error: {cause.verify_message}; if your site has its own certificate authority, "
            "set REQUESTS_CA_BUNDLE to its certificate file"
        )
    if isinstance(error, requests.exceptions.SSLError):
        is_interrupted = isinstance(cause, ssl.SSLEOFError)
        return (TransientSourceError if is_interrupted else SourceError)(f"TLS error: {cause}")
    if isinstance(error, requests.ReadTimeout):
        return TransientSourceError("the response timed out")
    # NewConnectionError, for DNS failures and refused connections, is a ConnectTimeoutError.
    if any(isinstance(each, urllib3.exceptions.ConnectTimeoutError) for each in causes):
        return UnreachableSourceError(f"cannot connect: {cause}; if a proxy is required, {PROXY_HINT}")
    if isinstance(error, requests.ConnectionError):
        return TransientSourceError(f"the connection was closed: {cause}")
    if any(isinstance(each, urllib3.exceptions.LocationParseError) for each in causes):
        return SourceError(f"the URL or the proxy's URL is malformed; {PROXY_HINT}")
    return SourceError(error)


def _iterate_causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        arguments = [each for each in error.args if isinstance(each, BaseException)]
        error = arguments[0] if arguments else error.__cause__
