import pytest

from tests.faults.run import FaultRun
from tests.installs import ON_POSTGRES, new_install


@pytest.fixture(scope="module")
def run(template):
    with new_install(like=template(ON_POSTGRES)) as install:
        run = FaultRun(install, draws=800, clients=8, seed=1)
        run.play(kills=3)
        yield run


@pytest.mark.slow
def test_no_acknowledged_draw_is_lost_or_doubled_by_three_kills(run):
    effort = run.effort()
    assert (effort["draws acknowledged"], effort["kills"]) == (800, 3)
    assert all(effort.values())
    assert {fault: count for fault, count in run.faults().items() if count} == {}

    # The control: the run notices a card that goes missing.
    run.install.sql(
        "DELETE FROM checkpoints_slot WHERE draw_id = (SELECT max(draw_id) FROM checkpoints_slot)"
    )
    run.install.sql("DELETE FROM checkpoints_draw WHERE state = 'replaced'")
    faults = run.faults()
    assert (faults["draws lost"], faults["wrong cards in the export"]) == (80, 1)
