"""Who hears what: tables, their connections, the writer, practice and retries."""

from tests.service.play import opening, outcome
from tests.service.wire import frame
from tests.support.fight import pc


def test_tables_see_nothing_of_each_other(server):
    ours, theirs = server.connect(), server.connect(other := server.new_table())
    opened = frame("open", preset="talislanta")
    ours.ask(opened)
    ours.do("roster", set=[pc("bo", spell_penalty=-3)])
    assert theirs.news() == server.connect(other).welcome["encounters"] == []
    assert theirs.ask(frame("sync"))["code"] == "not_found"

    assert theirs.ask(opened)["latest"] == 1
    assert theirs.do("roster", set=[pc("bo")])["referee"]["view"]["combatants"]["bo"]["facts"]["spell_penalty"] == 0


def test_a_result_goes_to_the_other_connections_in_order(server):
    sender, *others = server.connect(), server.connect(), server.connect()
    results = [sender.ask(sent) for sent in opening("e", "pahvelorn")]
    assert [other.news() for other in others] == [results, results]
    assert sender.news() == []


def test_queries_errors_and_retries_are_not_news(server):
    sender = server.connect()
    sender.ask(opened := frame("open", preset="pahvelorn"))
    other = server.connect()
    replies = [sender.ask(sent) for sent in (frame("sync"), frame("next"), opened)]
    assert [reply["type"] for reply in replies] == ["result", "error", "result"]
    assert other.news() == []


def test_one_connection_writes_and_the_next_in_line_takes_over(server):
    watcher = server.connect()
    first, second, third, fourth = (server.connect(writer=True) for _ in range(4))
    assert [wire.welcome["writer"] for wire in (watcher, first, second, third)] == [False, True, False, False]
    assert server.connect(server.new_table(), writer=True).welcome["writer"]

    second.close()
    first.close()
    assert third.receive() == {"type": "writer"}
    assert watcher.news() == third.news() == fourth.news() == []


def test_a_practice_table_is_private_and_leaves_nothing(server):
    real, practice = server.connect(), server.connect(practice=True, writer=True)
    real.do("open", "real", preset="talislanta")
    practice.do("open", preset="talislanta")
    practice.do("roster", set=[pc("bo", spell_penalty=-3)])
    assert real.news() == practice.news() == []
    assert practice.ask(frame("sync", "real"))["code"] == real.ask(frame("sync"))["code"] == "not_found"
    assert server.connect(practice=True).welcome["encounters"] == []

    later = server.connect(writer=True)
    assert (later.welcome["encounters"], later.welcome["writer"]) == (["real"], True)
    bo = real.do("roster", "real", set=[pc("bo")])["referee"]["view"]["combatants"]["bo"]
    assert bo["facts"]["spell_penalty"] == 0


def test_a_retry_after_a_restart_repeats_the_outcome_with_the_present_view(service, own_server):
    wire = own_server.connect()
    commands = [*opening("e", "talislanta"), frame("roll")]
    commands += [frame("attack", combatant="ada", target="orc", dice={"attack": [15]}), frame("next_round")]
    results = [wire.ask(sent) for sent in commands]
    assert results[-2]["referee"]["effects"]
    service.kill()
    service.start()
    wire = own_server.connect()
    for sent, first in zip(commands, results, strict=True):
        again = wire.ask(sent)
        assert outcome(again) == outcome(first)
        assert (again["latest"], again["referee"]["view"]) == (len(commands), results[-1]["referee"]["view"])


def test_an_id_belongs_to_one_user_and_one_command(server):
    wire = server.connect()
    *_, started = (wire.ask(sent) for sent in opening("e", "pahvelorn"))
    reused = {"id": started["id"]}
    assert wire.ask(frame("end") | reused)["code"] == "invalid"
    assert wire.ask(frame("declare", by="ada", combatants=["ada"], action="attack") | reused)["seq"] == 4


def test_a_refused_command_may_be_sent_again_when_its_time_has_come(server):
    wire, early = server.connect(), frame("start")
    assert wire.ask(early)["code"] == "not_found"
    wire.do("open", preset="pahvelorn")
    assert wire.ask(early)["seq"] == 2


def test_more_fights_than_are_kept_in_memory_all_play_on(server):
    wire = server.connect()
    for number in range(20):
        wire.do("open", f"e{number}", preset="pahvelorn")
    assert [wire.do("hold", f"e{number}")["seq"] for number in range(20)] == [2] * 20
