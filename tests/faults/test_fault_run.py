import pytest

from tests.cluster import INITDB, Cluster
from tests.faults.run import FaultRun
from tests.installs import ON_POSTGRES, new_install


@pytest.fixture(scope="module")
def run(template):
    if ON_POSTGRES and INITDB:
        with Cluster() as cluster, new_install(postgres=False) as install:
            yield FaultRun(install.on(cluster.url), draws=800, clients=8, seed=1, cluster=cluster)
    else:
        with new_install(like=template(ON_POSTGRES)) as install:
            yield FaultRun(install, draws=800, clients=8, seed=1)


@pytest.mark.slow
def test_nothing_that_was_acknowledged_is_lost_or_doubled_by_four_kills(run):
    run.play(kills=4)
    effort = run.effort()
    assert (effort["draws acknowledged"], effort["payments acknowledged"]) == (800, 16)
    assert run.kills == ({"server": 3, "database": 1} if run.cluster else {"server": 4})
    assert all(effort.values())
    assert {fault: count for fault, count in run.faults().items() if count} == {}

    # The control: the run notices a card or a payment that goes missing.
    sql = run.install.sql
    sql("DELETE FROM checkpoints_slot WHERE draw_id = (SELECT max(draw_id) FROM checkpoints_slot)")
    sql("DELETE FROM checkpoints_draw WHERE state = 'replaced'")
    sql("DELETE FROM rally_payment WHERE id = (SELECT max(id) FROM rally_payment)")
    faults = run.faults()
    assert (faults["draws lost"], faults["wrong cards in the export"]) == (80, 1)
    assert (faults["payments lost"], faults["wrong accounts"]) == (1, 1)
