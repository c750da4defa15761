import http.client
import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from answersift import Analyzer
from answersift.formats.thread import MAX_POSTS, MAX_REQUEST_BYTES
from answersift.server.routes import ROUTES
from answersift.server.service import Caller
from answersift.server.transport import DRAIN_SECONDS
from tests.server.support import THREAD, long_thread
from tests.support.daemon import EXTENSION_ORIGIN, PATIENCE, send

GUARDED = [route for route in ROUTES if route.caller is not Caller.ANYONE]


def test_health_names_the_product_without_a_token(daemon):
    health = send(daemon.port, "GET", "/v1/health").json
    assert (health["product"], health["api"]) == ("AnswerSift", 1)


def test_http_gives_what_the_python_api_gives(daemon):
    analyzer = Analyzer()
    assert daemon.analyze(THREAD) == analyzer.analyze(THREAD)
    strict = daemon.request("POST", "/v1/analyze?strictness=strict", THREAD)
    assert strict.json == analyzer.analyze(THREAD, strictness="strict")


@pytest.mark.parametrize("route", GUARDED, ids=lambda route: route.handler.__name__)
def test_routes_need_the_token(daemon, route):
    for header in (None, "Bearer", "Bearer wrong", "Bearer é", "Bearer owner.", f"Basic {daemon.token}"):
        response = daemon.request(
            route.method, route.path.replace("<id>", "1"), {}, {"Authorization": header}
        )
        assert (response.status, response.json["code"]) == (401, "unauthorized")


def test_only_four_routes_are_open():
    open_paths = {route.path for route in ROUTES if route.caller is Caller.ANYONE}
    assert open_paths == {"/v1/health", "/v1/proof", "/v1/browsers", "/v1/session"}


@pytest.mark.parametrize(
    ("path", "body", "status", "named"),
    [
        ("/v1/analyze", b"", 400, "JSON"),
        ("/v1/analyze", b"\xff\xfe\xfd", 400, "JSON"),
        ("/v1/analyze", b"[" * 200_000, 400, "nested"),
        ("/v1/analyze", {"answers": []}, 400, "question"),
        ("/v1/analyze", {**THREAD, "answers": [{"id": [1], "text": ""}]}, 400, "answers[0].id"),
        ("/v1/analyze", long_thread(MAX_POSTS, "limits"), 400, "5,000"),
        ("/v1/analyze?strictness=harsh", THREAD, 400, "strictness"),
        ("/v1/split", {"text": 1}, 400, "text"),
        ("/v1/proof", {"client": "owner", "nonce": "a|b"}, 400, "nonce"),
        ("/v1/health", {}, 405, "method"),
        ("/v1/nothing", {}, 404, "path"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_by_name(daemon, path, body, status, named):
    response = daemon.request("POST", path, body)
    assert response.status == status
    assert named in response.json["error"]


def test_odd_but_valid_json_is_analysed(daemon):
    half_an_emoji = {"question": {"id": "q", "text": "Why is this cut \ud83d off?"}}
    assert daemon.analyze(half_an_emoji)["posts"][0]["id"] == "q"
    assert daemon.analyze(json.dumps(THREAD).encode("utf-8-sig")) == daemon.analyze(THREAD)


def test_the_size_limit_is_exact_and_reaches_a_client_that_is_still_sending(daemon):
    body = json.dumps(THREAD).encode().ljust(MAX_REQUEST_BYTES)
    assert daemon.analyze(body) == daemon.analyze(THREAD)
    response = daemon.request("POST", "/v1/analyze", body + b" ")
    assert (response.status, response.json["code"]) == (413, "too_large")
    assert "16 MiB" in response.json["error"]


def test_an_oversized_request_is_refused_before_its_body_arrives(daemon):
    assert daemon.request("POST", "/v1/analyze", None, {"Content-Length": str(2**40)}).status == 413


def test_an_oversized_chunked_request_is_refused(daemon):
    with closing(http.client.HTTPConnection("127.0.0.1", daemon.port, timeout=PATIENCE)) as connection:
        connection.request("POST", "/v1/analyze", iter([b" " * 2**20] * 17))
        assert connection.getresponse().status == 413


def test_broken_http_gets_json_too(daemon):
    with socket.create_connection(("127.0.0.1", daemon.port), PATIENCE) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nno colon\r\n\r\n")
        response = http.client.HTTPResponse(connection)
        response.begin()
        assert (response.status, json.load(response)["code"]) == (400, "invalid")
        connection.settimeout(DRAIN_SECONDS / 2)
        assert connection.recv(1) == b""


TEXT = st.text(st.characters(), max_size=40)
FIELDS = ["id", "text", "html", "question", "answers", "client", "nonce", "name", "secret", "ticket"]
VALUES = (
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT | st.just("a" * 32) | st.just("\ud83d")
)
OBJECTS = st.recursive(
    VALUES, lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(FIELDS), inner)
)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(["analyze", "split", "proof", "session"]), OBJECTS | st.binary())
def test_no_body_causes_a_server_error(daemon, name, body):
    response = daemon.request("POST", f"/v1/{name}", body, EXTENSION_ORIGIN)
    assert response.status == 200 or (response.status < 500 and response.json["error"])


def test_clients_at_once_get_the_same_results(daemon):
    threads = [long_thread(3, f"topic {number % 4}") for number in range(32)]
    with ThreadPoolExecutor(32) as pool:
        assert list(pool.map(daemon.analyze, threads)) == [daemon.analyze(thread) for thread in threads]


def test_pasted_text_is_split(daemon):
    [thread] = daemon.request("POST", "/v1/split", {"text": "Q: Is it safe?\nA: Yes, if cooked."}).json[
        "threads"
    ]
    assert [answer["text"] for answer in thread["answers"]] == ["Yes, if cooked."]


def test_openapi_describes_every_route_from_the_types(daemon):
    response = send(daemon.port, "GET", "/v1/openapi.json")
    schemas = response.json["components"]["schemas"]
    assert sum(map(len, response.json["paths"].values())) == len(ROUTES)
    assert set(re.findall(r'#/components/schemas/([^"]+)', response.body.decode())) <= set(schemas)
    assert schemas["Thread"]["required"] == ["question"]
    assert set(schemas["Analysis"]["required"]) <= set(daemon.analyze(THREAD))
    assert set(schemas["Status"]["properties"]) == set(daemon.status())
    assert set(schemas["Model"]["properties"]) <= set(daemon.request("GET", "/v1/model").json)


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("/", "text/html"),
        ("/extension/reader/index.js", "text/javascript"),
        ("/extension/icons/icon.svg", "image/svg+xml"),
    ],
)
def test_files_are_served_under_a_strict_policy(daemon, path, media_type):
    response = send(daemon.port, "GET", path)
    assert (response.status, response.headers.get_content_type()) == (200, media_type)
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert "unsafe" not in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "path", ["/page/../app.py", "/page/%2e%2e/app.py", "/extension/../pyproject.toml", "/page/%00"]
)
def test_no_file_outside_the_two_folders_is_served(daemon, path):
    assert send(daemon.port, "GET", path).status == 404
