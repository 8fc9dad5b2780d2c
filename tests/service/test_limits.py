from contextlib import closing
from urllib.parse import urlsplit

import orjson
import pytest
from websockets.exceptions import ConnectionClosed

from roundcaller.cli.demo import throwaway_service
from roundcaller.host import connection, service
from tests.service.generate import nested
from tests.service.play import horde, opening
from tests.service.wire import ServiceUnderTest, frame, hello
from tests.support.fight import foe

MIB = 1024 * 1024


def padded(size):
    return '{"type":"ping"}'.ljust(size)


@pytest.fixture
def wire(server):
    wire = server.connect()
    for sent in opening("e", "pahvelorn"):
        wire.ask(sent)
    return wire


def test_a_frame_of_one_mebibyte_is_read(server):
    assert server.connect().ask(padded(MIB)) == {"type": "pong"}


@pytest.mark.parametrize("large", [padded(MIB + 1), "é" * (MIB // 2 + 1), bytes(MIB + 1)], ids=len)
@pytest.mark.parametrize("opened", [ServiceUnderTest.open_socket, ServiceUnderTest.connect])
def test_a_larger_one_is_refused_and_the_socket_closed(server, opened, large):
    wire = opened(server)
    assert wire.ask(large)["code"] == "too_large"
    assert wire.close_code() == 1009


def test_a_huge_one_is_not_even_read(server):
    with pytest.raises(ConnectionClosed):
        server.connect().ask(padded(5 * MIB))
    assert server.connect().news() == []


def test_an_encounter_holds_500_combatants(server):
    wire = server.connect()
    wire.do("open", preset="pahvelorn")
    assert wire.ask(frame("roster", set=horde(501)))["code"] == "too_large"
    assert len(wire.do("roster", set=horde(500))["referee"]["view"]["combatants"]) == 500
    assert wire.ask(frame("roster", set=horde(1, start=500)))["code"] == "too_large"


def newcomer(**fields):
    return frame("roster", set=[foe("new") | fields])


@pytest.mark.parametrize(
    ("build", "limit", "code"),
    [
        (lambda n: newcomer(name="n" * n), 200, "invalid"),
        (lambda n: newcomer(group="g" * n), 200, "invalid"),
        (lambda n: newcomer(id="i" * n), 128, "invalid"),
        (lambda n: frame("sync") | {"id": "i" * n}, 128, "invalid"),
        (lambda n: frame("declare", combatants=["bo"], action="cast", spell="s" * n), 200, "invalid"),
        (lambda n: newcomer(facts={"damage": f"{n}d6"}), 100, "invalid"),
        (lambda n: newcomer(facts={"damage": f"1d{n}"}), 1000, "invalid"),
        (lambda n: frame("roll", dice={"ada": [1] * n}), 100, "too_large"),
        (lambda n: newcomer(owners=[f"u{i}" for i in range(n)]), 50, "too_large"),
        (lambda n: newcomer(sheet={"items": [{}] * n}), 1000, "too_large"),
        # The sheet itself is the frame's fifth level.
        (lambda n: newcomer(sheet={"system": orjson.Fragment(nested(n - 5))}), 64, "too_large"),
    ],
)
def test_each_limit_admits_its_number_and_refuses_one_more(wire, build, limit, code):
    error = wire.ask(build(limit + 1))
    assert error.get("code") == code and str(limit) in error["message"]
    assert wire.ask(build(limit))["type"] == "result"


@pytest.mark.parametrize(
    ("sent", "named"),
    [
        (newcomer(facts={"dexterty": 9}), ["dexterty", "'dexterity'"]),
        (newcomer(facts={"armor": "mithril"}), ["armor", "mithril"]),
        (frame("rules", preset="pavelorn"), ["pavelorn", "'pahvelorn'"]),
        (frame("rules", preset="pahvelorn", variants={"intercpt": True}), ["intercpt", "'intercept'"]),
        (frame("rules", preset="pahvelorn", variants={"roll-when": "never"}), ["roll-when", "never"]),
        (frame("roster", set=[{"id": "bo", "leader": "cy"}]), ["cycle", "(bo)", "(cy)"]),
    ],
)
def test_what_is_unknown_or_circular_is_named_and_changes_nothing(wire, sent, named):
    before = wire.do("sync")["referee"]
    error = wire.ask(sent)
    assert error["code"] == "invalid" and all(word in error["message"] for word in named), error
    assert wire.do("sync")["referee"] == before


def test_too_many_facts_are_too_large(wire):
    assert wire.ask(newcomer(facts=dict.fromkeys(map(str, range(201)), 1)))["code"] == "too_large"


@pytest.mark.parametrize("depth", [300, 1010, 100_000])
@pytest.mark.parametrize("field", ["sheet", "name", "side"])
def test_runaway_nesting_is_refused_wherever_it_is(wire, field, depth):
    assert wire.ask(newcomer(**{field: {"system": orjson.Fragment(nested(depth))}}))["code"] == "too_large"
    assert wire.do("sync")["seq"] == 3


@pytest.fixture
def local():
    """A service in this process, so that a test can change its time limits."""
    with throwaway_service() as link, closing(ServiceUnderTest(url := urlsplit(link), url.fragment)) as server:
        yield server


def test_a_socket_that_never_says_hello_is_closed(local, monkeypatch):
    monkeypatch.setattr(service, "HELLO_SECONDS", 0.1)
    silent = local.open_socket()
    assert silent.receive()["code"] == "unauthorized"
    assert silent.close_code() == 1008


def test_silent_sockets_make_way_for_a_referee(local, monkeypatch):
    monkeypatch.setattr(service, "HELLO_SECONDS", 600)
    seated = local.connect()
    silent = [local.open_socket() for _ in range(service.MAX_STRANGERS + 2)]
    assert local.connect().news() == seated.news() == []
    assert [wire.close_code() for wire in silent[:3]] == [None] * 3
    assert silent[3].ask(hello(local.token))["type"] == "welcome"


def test_a_reader_that_falls_behind_is_dropped_and_holds_up_nobody(server):
    busy = server.connect()
    busy.do("open", preset="pahvelorn")
    size = len(orjson.dumps(busy.do("roster", set=horde(500))))
    server.connect_deaf(writer=True)
    busy.close()
    busy = server.connect(writer=True)
    for _ in range(4 * connection.MAX_BACKLOG // size):
        busy.send(frame("hold"))
        if (reply := orjson.loads(busy.socket.recv(60)))["type"] == "writer":  # Too large to check so many times.
            break
    assert reply == {"type": "writer"}
    assert busy.receive()["type"] == "result"


def test_a_writer_that_stops_reading_its_own_answers_loses_the_right(local, monkeypatch):
    setup = local.connect()
    setup.do("open", preset="pahvelorn")
    setup.do("roster", set=horde(500))
    frozen, heir = local.connect_deaf(writer=True), local.connect(writer=True)
    monkeypatch.setattr(connection, "STALL_SECONDS", 0.5)
    for _ in range(200):
        frozen.send(frame("sync"))
    assert heir.receive() == {"type": "writer"}
