import json

from rally.setup import change_settings
from tests import day
from tests.day import OLIVE, url
from tests.finish.pages import go_ahead, publish
from tests.markup import said
from tests.servers import cardrally


def names(page):
    return [row.player.name for row in page.context["page"]]


def test_a_public_leaderboard_shows_cards_before_publication_but_no_download(field, client):
    change_settings(field, {"public_leaderboard": True}, by=OLIVE)
    page = client.get(url("results", field))
    assert names(page) == ["Ann", "Bob", "Cy"]
    assert "none of this is final" in page.text
    assert client.get(url("results_sheet", field)).status_code == 403


def test_results_are_searched_by_name_or_car_number(field, organizer, client):
    publish(organizer, field)
    assert names(client.get(url("results", field), {"q": "BOB"})) == ["Bob"]
    assert names(client.get(url("results", field), {"q": "3"})) == ["Cy"]


def test_short_names_keep_a_surname_out_of_the_page_the_search_and_the_download(rally, organizer, client):
    day.car(rally, **{"Ann Lee-Smith": 1})
    day.draw(rally, "1A", "4 5")
    change_settings(rally, {"short_names": True}, by=OLIVE)
    publish(organizer, rally)
    for page in (client.get(url("results", rally)), client.get(url("results_sheet", rally))):
        assert "Ann L." in page.text
        assert "Smith" not in page.text
    assert names(client.get(url("results", rally), {"q": "Smith"})) == []


def test_anyone_can_check_a_published_result(tied, organizer, client, tmp_path):
    go_ahead(organizer, tied)
    day.draw(tied, "1A", "2 2", "A A", tie_break=1)
    day.draw(tied, "2A", "K 7", tie_break=1)
    publish(organizer, tied)
    (tmp_path / "sheet.csv").write_bytes(client.get(url("results_sheet", tied)).content)
    (tmp_path / "rules.json").write_bytes(client.get(url("results_rules", tied)).content)
    scored = cardrally("score", tmp_path / "sheet.csv", "--rules", tmp_path / "rules.json", "--json")
    standings = json.loads(scored.stdout)["standings"]
    assert [(one["player"], one["prize"]) for one in standings] == [
        ("Bob", "20.00"),
        ("Ann", "10.00"),
        ("Cy", None),
    ]


def test_a_poll_is_empty_until_something_changes(rally, player, organizer, monitor):
    rally.refresh_from_db()
    poll = {
        "path": url("leaderboard", rally),
        "data": {"seen": rally.version},
        "headers": {"HX-Request": "true"},
    }
    assert organizer.get(**poll).status_code == 204
    monitor.send("1A", 1, "K")
    assert 'aria-label="king"' in organizer.get(**poll).text


def test_the_big_screen_keeps_cards_secret_until_the_tie_break_and_winners_until_publication(tied, organizer):
    assert "Ann" not in said(organizer.get(url("big_screen", tied)))
    go_ahead(organizer, tied)
    day.draw(tied, "1A", "2 2", "A A", tie_break=1)
    day.draw(tied, "2A", "K 7", tie_break=1)
    page = organizer.get(url("big_screen", tied)).text
    assert (page.count("data-reveal"), "The winners" in page) == (6, False)
    assert "The winners" in (publish(organizer, tied) and organizer.get(url("big_screen", tied)).text)
