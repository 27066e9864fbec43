import pytest
from werkzeug import Response
from werkzeug.test import Client

from netspectra.explorer.authentication import require_token

SERVER_URL, OTHER_PORT_URL = "http://localhost:8123", "http://localhost:8124"


@pytest.fixture
def client():
    return Client(require_token(Response("protected"), "secret"))


@pytest.mark.parametrize(
    "path", ["/", "/anything", "/?token=", "/?token=secre", "/?token=secret2", "/?token=%C3%A9%FF"]
)
@pytest.mark.parametrize("method", ["GET", "POST", "OPTIONS"])
def test_request_without_valid_token_is_rejected(client, path, method):
    response = client.open(path, method=method, base_url=SERVER_URL)
    assert response.status_code == 403 and "Set-Cookie" not in response.headers


def test_token_is_exchanged_for_port_specific_cookie(client):
    response = client.get("/?token=secret", base_url=SERVER_URL)
    assert response.location == "/"
    assert set(response.headers["Set-Cookie"].split("; ")) == {
        "netspectra-8123=secret",
        "HttpOnly",
        "Path=/",
        "SameSite=Lax",
    }
    assert client.get("/", base_url=SERVER_URL).text == "protected"
    assert client.get("/", base_url=OTHER_PORT_URL).status_code == 403


def test_invalid_cookie_is_rejected(client):
    client.set_cookie("netspectra-8123", "invalid")
    assert client.get("/", base_url=SERVER_URL).status_code == 403


def test_cross_origin_request_with_cookie_is_rejected(client):
    client.get("/?token=secret", base_url=SERVER_URL)
    assert client.post("/", base_url=SERVER_URL, headers={"Origin": SERVER_URL}).text == "protected"
    assert client.post("/", base_url=SERVER_URL, headers={"Origin": OTHER_PORT_URL}).status_code == 403
    for fetch_site, expected_status in (
        ("same-origin", 200),
        ("none", 200),
        ("same-site", 403),
        ("cross-site", 403),
    ):
        assert (
            client.get("/", base_url=SERVER_URL, headers={"Sec-Fetch-Site": fetch_site}).status_code
            == expected_status
        )
