import json

import pytest

from cardrally.cli import main

COUNTS = {
    "chart": {"banker": 2_292_252_566_437_888, "player": 2_230_518_282_592_256, "tie": 475_627_426_473_216},
    "simple": {"banker": 2_238_706_075_091_200, "player": 2_312_958_735_929_600, "tie": 446_733_464_482_560},
}


@pytest.mark.parametrize(
    ("options", "rule"),
    [([], "chart"), (["--banker-rule", "chart"], "chart"), (["--banker-rule", "simple"], "simple")],
)
def test_the_counts_over_every_six_card_start(options, rule, capsys):
    main(["odds", "--json", *options])
    assert json.loads(capsys.readouterr().out) == COUNTS[rule]


@pytest.mark.parametrize(
    ("rule", "edges"),
    [("chart", ["1.0579%", "1.2351%", "14.3596%"]), ("simple", ["3.7250%", "-1.4855%", "19.5622%"])],
)
def test_the_house_edge_on_banker_player_and_tie(rule, edges, capsys):
    main(["odds", "--banker-rule", rule])
    printed = capsys.readouterr().out
    assert "4,998,398,275,503,360" in printed
    assert [line.split()[-1] for line in printed.splitlines()[-3:]] == edges


def test_an_unknown_rule_is_refused_with_the_choices(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["odds", "--banker-rule", "house"])
    assert "simple" in capsys.readouterr().err
