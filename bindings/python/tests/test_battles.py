import copy
import json
import os
import pickle
from pathlib import Path

import celfray
import numpy
import pytest

RELEASED = Path(os.environ["CELFRAY_RELEASED"])
TEAM = {"heroes": [{"unit": "knight", "level": 30}, {"unit": "archer", "level": numpy.int64(30)}]}
PINNED = [line.split() for line in (RELEASED / "pinned.txt").read_text().splitlines() if not line.startswith("#")]


@pytest.mark.parametrize(("stage", "seed", "lineup", "expected"), PINNED)
def test_pinned_battles(stage, seed, lineup, expected):
    lineup = None if lineup == "-" else (RELEASED / "v1" / lineup).read_bytes()
    content = celfray.Content.load(RELEASED / "v1/content.json")
    battle = content.battle(stage, lineup=lineup, seed=int(seed), auto=True)
    battle.run_to_end()
    assert battle.hash == expected
    assert celfray.simulate(content, stage, lineup=lineup, runs=1, first_seed=int(seed)).battles["hash"] == [expected]


def test_a_saved_game_of_the_first_rules_plays_on():
    saved = celfray.Replay((RELEASED / "v1/barrow.saved.json").read_text())
    battle = saved.resume(celfray.Content.load(RELEASED / "v1/content.json"))
    battle.run_to_end()
    assert (battle.tick, battle.hash) == (5521, "b3e9a24102912d97")


def test_content_from_a_workbook_and_from_a_dict():
    sample = celfray.Content.sample()
    assert celfray.Content.load(os.environ["CELFRAY_WORKBOOK"]).hash == sample.hash
    assert celfray.Content(json.loads(sample.to_json())).hash == sample.hash


def test_errors_name_the_place():
    content = celfray.Content.sample()
    with pytest.raises(celfray.Error, match=r"lineup:1: heroes\[0\].*`knight`"):
        content.battle(lineup={"heroes": [{"unit": "knigt"}]})
    with pytest.raises(celfray.Error, match="missing.json: cannot read it"):
        celfray.Content.load("missing.json")
    with pytest.raises(celfray.Refused, match="has not started"):
        content.battle().cast(1)
    with pytest.warns(UserWarning, match="life"):
        content.battle(lineup={"heroes": [{"unit": "knight", "life": 10**9}]})


def test_a_battle_by_hand_verifies_on_its_terms_only():
    content = celfray.Content.sample()
    terms = {"stage": "throne", "lineup": TEAM, "seed": 2**64 - 1}
    battle = content.battle(**terms)
    events = []
    while not battle.outcome:
        events += battle.advance(30)
        for hero in filter(battle.can_cast, [1, 2]):
            battle.cast(hero)
    assert any(event["event"] == "ultimate" and event["source"] == 1 for event in events)

    replay = battle.record()
    verdict = content.verify(replay.to_json(), **terms)
    assert verdict["ok"] and verdict["seed"] == str(2**64 - 1)
    assert battle.result().items() <= verdict.items()
    assert content.verify(replay, **{**terms, "seed": verdict["seed"]}) == verdict
    for seed in (-1, 2**64, None, True):
        with pytest.raises(celfray.Error, match="`seed` must be"):
            content.verify(replay, seed=seed)
    overfull = {"heroes": [{"unit": "knight", "life": 999999}]}
    assert "cut" in content.verify(replay, seed=1, lineup=overfull)["warnings"][0]
    assert "seed" in content.verify(replay, **{**terms, "seed": 1})["reason"]
    assert "stage" in content.verify(replay, seed=terms["seed"], lineup=TEAM)["reason"]
    assert "auto" in content.verify(replay, **terms, auto=True)["reason"]
    assert not content.verify(b"\xff junk", **terms)["ok"]
    assert replay.play_to(replay.start(content), replay.ticks) == events


def test_a_copy_and_a_pickle_play_on_alike():
    battle = celfray.Content.sample().battle(auto=True)
    battle.advance(900)
    replay = battle.record(with_content=True)
    assert pickle.loads(pickle.dumps(replay)) == replay
    others = [copy.copy(battle), pickle.loads(pickle.dumps(replay.resume(replay.carried_content())))]
    assert [other.run_to_end() for other in others] == [battle.run_to_end()] * 2


def test_what_is_given_has_the_keys_of_its_type():
    battle = celfray.Content.sample().battle()
    hit = next(event for event in battle.advance(600, explain=True) if event["event"] == "damage")
    assert str(hit["amount"]) in hit["working"]
    knight = battle.units()[0]
    assert battle.stat(knight["id"], "life") == knight["max_life"]
    for value, kind in [
        (hit, celfray.Event),
        (knight, celfray.Unit),
        (battle.result(), celfray.Result),
        (battle.result()["totals"][0], celfray.Totals),
        (celfray.simulate(celfray.Content.sample(), runs=1).tally, celfray.Tally),
    ]:
        assert value.keys() == kind.__annotations__.keys()
