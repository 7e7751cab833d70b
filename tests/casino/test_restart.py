from datetime import timedelta

import pytest
from django.utils import timezone

from casino.models import Table
from tests.casino import play
from tests.casino.play import fresh, purse
from tests.servers import Server, opener, url_of_test_database


@pytest.mark.slow
def test_a_server_killed_in_mid_coup_loses_nothing(transactional_db, olive):
    table, ann = play.table(olive, "Ann", cards="shuffled", beat_ms=play.HELD)
    earlier = play.coup(table).cards
    play.bet(ann, player=100, tie=10)
    coup = play.deal(table)

    def look_after(beats):
        Table.objects.update(next_beat_at=timezone.now() - timedelta(milliseconds=play.HELD * (beats - 1)))
        return opener.open(server.url + ann.get_absolute_url()).read().decode()

    with Server(DATABASE_URL=url_of_test_database()) as server:
        assert "100 on Player and 10 on Tie" in look_after(beats=2)
        turned = fresh(coup).cards
        server.process.kill()
        server.process.wait()
        server.start()
        page = look_after(beats=20)

    assert (len(turned), fresh(coup).cards[:2]) == (2, turned)
    assert purse(ann)[0] == {"player": "1,090", "banker": "890", "tie": "1,080"}[coup.winner]
    assert f"{416 - len(earlier) - len(coup.cards)} cards left" in page
