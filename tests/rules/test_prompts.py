"""Each user is asked only what they may answer, and is told nothing that is secret."""

from tests.support.fight import Fight, orc, pc


def prompts(fight, by=None):
    view = fight.last["players"][by]["view"] if by else fight.view
    return {prompt["text"]: [answer["label"] for answer in prompt["answers"]] for prompt in view["prompts"]}


def casting(*more, **variants):
    fight = Fight("pahvelorn", [pc("mage", "magic-user"), pc("ann", "fighter"), *more], **variants).do("start")
    return fight.declare("mage", "cast").rolled(orc=1, ann=4, mage=5)


def test_a_waiting_attack_asks_each_user_for_their_own_answers():
    fight = casting(orc(hidden=True)).attack("orc", "mage")
    assert prompts(fight)["Mage is attacked by Orc. Does anyone step in?"] == ["Roll the attack", "Ann intercepts"]
    masked = "Mage is attacked by the referee. Does anyone step in?"
    assert (prompts(fight, "ann"), prompts(fight, "mage")) == ({masked: ["Ann intercepts"]}, {})
    assert fight.public["prompts"] == [{"id": "waiting-attack", "text": masked, "answers": [], "urgent": True}]


def test_a_caster_who_loses_hit_points_is_pointed_out_until_they_come_back():
    fight = casting(orc()).set("mage", hit_points=6)
    assert prompts(fight) == {"": ["Disturb Mage"]}
    fight.set("mage", hit_points=2).restarted()
    assert (prompts(fight), prompts(fight, "mage")) == ({"Mage lost hit points while casting.": ["Disturb Mage"]}, {})
    assert prompts(fight.set("mage", hit_points=6)) == {"": ["Disturb Mage"]}


def test_only_players_are_asked_for_their_own_dice():
    fight = Fight("pahvelorn", [pc("ann"), pc("man", leader="ann"), orc()], own_dice=True).do("start")
    assert (prompts(fight, "ann"), prompts(fight)) == ({"Ann": ["Roll my die"]}, {})


def test_a_side_is_marked_and_unmarked_with_one_answer():
    fight = Fight("talislanta", [pc("ann"), orc(), orc("imp")])
    for marks in (["surprised"], []):
        _, hostiles = fight.view["prompts"][0]["answers"]
        fight.do(hostiles["command"], **hostiles["args"])
        assert [fight.marks(one) for one in ("ann", "orc", "imp")] == [[], marks, marks]
