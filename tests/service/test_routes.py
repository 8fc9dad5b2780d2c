import io
import socket
import zipfile

import orjson
import pytest

from roundcaller.files import MODULE, SCHEMAS, VERSION
from tests.service.play import opening
from tests.service.wire import PATIENCE, get


def get_json(*args, **more):
    response = get(*args, **more)
    assert response.status == 200
    return orjson.loads(response.body)


def test_health_and_the_schemas_need_no_token(server):
    assert get_json(server, "/health") == {"version": VERSION}
    assert get(server, "/schemas/client.schema.json").body == (SCHEMAS / "client.schema.json").read_bytes()


@pytest.mark.parametrize("path", ["/api/status", "/api/fights", "/api/fights/e"])
def test_no_tables_data_is_served_without_its_token(server, path):
    server.connect().do("open", preset="pahvelorn")
    assert [get(server, path, token).status for token in (None, "wrong", "é", server.token)] == [401, 401, 401, 200]
    assert get(server, f"{path}?token={server.token}").status == 401


def test_a_token_shows_its_own_tables_fights_only(server):
    wire, other = server.connect(), server.new_table()
    for sent in opening("e", "pahvelorn"):
        wire.ask(sent)
    assert [(fight["id"], fight["ended"]) for fight in get_json(server, "/api/fights", server.token)] == [("e", False)]
    assert get_json(server, "/api/fights/e", server.token)["id"] == "e"
    assert get_json(server, "/api/fights", other) == []
    assert get(server, "/api/fights/e", other).status == get(server, "/api/fights/%ff%00", other).status == 404


def test_the_status_says_whether_foundry_is_connected(server):
    server.connect()
    server.connect(practice=True, writer=True)
    assert not get_json(server, "/api/status", server.token)["foundry"]
    server.connect(writer=True)
    assert get_json(server, "/api/status", server.token)["foundry"]


def test_the_manifest_and_the_zip_install_the_whole_module(server):
    manifest = get_json(server, "/module.json")
    assert (manifest["version"], manifest["download"]) == (VERSION, f"{server.service.url}/module.zip")
    archive = zipfile.ZipFile(io.BytesIO(get(server, "/module.zip").body))
    assert orjson.loads(archive.read("module.json")) == manifest
    files = [path.relative_to(MODULE).as_posix() for path in MODULE.rglob("*") if path.is_file()]
    assert sorted(archive.namelist()) == sorted(files)


@pytest.mark.parametrize("scheme", ["https", "https, http"])
def test_behind_proxies_the_manifest_names_the_public_address(server, scheme):
    manifest = get_json(server, "/module.json", headers={"Host": "table.example", "X-Forwarded-Proto": scheme})
    assert manifest["manifest"] == "https://table.example/module.json"


@pytest.mark.parametrize(
    "path", ["/app/../tokens.py", "/app/%2e%2e/tokens.py", "/schemas/..%2fpyproject.toml", "/app/", "/roundcaller.db"]
)
def test_nothing_outside_the_published_files_is_served(server, path):
    assert get(server, path).status in (403, 404)


@pytest.mark.parametrize(
    "request_",
    [
        b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03",  # https:// typed for http://
        b"GET /api/status HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer TOKEN\x01\r\n\r\n",
        b"GET /#TOKEN and more HTTP/1.1\r\nHost: x\r\n\r\n",
        b"GET /module.json HTTP/1.1\r\nHost: caf\xe9\r\n\r\n",
        b"GET /ws HTTP/1.1\r\nHost: x\r\n\r\n",
    ],
)
def test_a_malformed_request_is_refused_and_no_token_is_logged(server, request_):
    with socket.create_connection(("127.0.0.1", server.service.port), PATIENCE) as raw:
        raw.sendall(request_.replace(b"TOKEN", server.token.encode()))
        assert raw.recv(12).endswith(b" 400")
    assert server.token not in server.service.output.read_text()
