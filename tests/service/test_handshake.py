import signal

import pytest
from websockets.sync.client import connect

from roundcaller.files import VERSION
from tests.service.generate import nested
from tests.service.wire import frame, hello


def test_the_welcome_lists_the_catalogue_and_the_fights_not_ended(server):
    first = server.connect()
    assert (first.welcome["version"], first.welcome["encounters"]) == (VERSION, [])
    assert {"pahvelorn", "talislanta"} <= first.welcome["catalogue"]["presets"].keys()
    for encounter in ("over", "going", "restored"):
        first.do("open", encounter, preset="pahvelorn")
    first.do("end", "over")
    first.do("end", "restored")
    first.do("undo", "restored")
    assert server.connect().welcome["encounters"] == ["going", "restored"]


@pytest.mark.parametrize(
    "first",
    [
        hello("wrong"),
        hello(""),
        hello(None),
        hello("x" * 201),
        {"type": "hello", "protocol": 1},
        {"type": "ping"},
        pytest.param(frame("open", preset="pahvelorn"), id="a command"),
        "not JSON",
        "[]",
        b"binary",
        f'{{"type": "hello", "protocol": 1, "token": {nested(1010)}}}',
    ],
    ids=lambda first: str(first)[:50],
)
def test_anything_but_a_good_hello_is_unauthorized_and_closed(server, first):
    wire = server.open_socket()
    assert wire.ask(first)["code"] == "unauthorized"
    assert wire.close_code() == 1008


def test_another_protocol_is_told_so_whatever_its_hello_looks_like(server):
    wire = server.open_socket()
    assert wire.ask({"type": "hello", "protocol": 2, "key": "new"})["code"] == "unsupported_protocol"
    assert wire.close_code() == 1008


def test_a_hello_may_have_fields_from_a_later_release(server):
    assert server.connect(colour="red").news() == []


def test_a_second_hello_is_invalid_and_is_not_quoted(server):
    wire = server.connect()
    error = wire.ask(hello(server.token))
    assert error["code"] == "invalid" and server.token not in error["message"]
    assert wire.news() == []


@pytest.mark.parametrize(
    ("sent", "named"),
    [
        (frame("atack"), "Did you mean 'attack'?"),
        (frame("attack", combatant="ada"), "args: 'target' is missing"),
        (frame("open", preset="pahvelorn", varients={}), "Did you mean 'variants'?"),
        (frame("cast", combatant="ada", level=1.0), "args.level: must be a whole number"),
        (frame("cast", combatant="ada\n"), "args.combatant: must be an id"),
        (frame("roster", set=[{"id": "a", "facts": {"ac": []}}]), "args.set.0.facts.ac: must be a number or text"),
    ],
)
def test_an_invalid_frame_gets_its_id_back_and_the_field_named(server, sent, named):
    error = server.connect().ask(sent)
    assert (error["code"], error["id"]) == ("invalid", sent["id"])
    assert named in error["message"]


@pytest.mark.posix
def test_a_browser_that_gave_up_on_a_stalled_service_prints_no_traceback(own_service):
    address = f"ws://127.0.0.1:{own_service.port}/ws"
    own_service.process.send_signal(signal.SIGSTOP)
    with pytest.raises(TimeoutError), connect(address, open_timeout=0.2, proxy=None):
        pass
    own_service.process.send_signal(signal.SIGCONT)
    with connect(address, proxy=None):
        assert "Traceback" not in own_service.output.read_text()
