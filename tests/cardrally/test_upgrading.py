"""What the first release stored, where it means something else today."""

from django.db.migrations.executor import MigrationExecutor

from cardrally.schema import Schema, sqlite_file
from rally.models import Invitation, Pass, Rally, Route


def test_stored_demos_waypoint_names_and_jobs_at_removed_checkpoints(db, tmp_path):
    with sqlite_file(tmp_path / "old.sqlite3") as old:
        models = MigrationExecutor(old).migrate([("rally", "0002_stored_facts")]).apps

        def add(model, **values):
            return models.get_model("rally", model).objects.using(old.alias).create(**values)

        for slug, name in [("demo", "Demo"), ("demo-2", "Demo rally"), ("demo-rally", "Demo rally")]:
            rally = add("Rally", slug=slug, name=name, date="2026-05-01", cards_per_stop=[1, 1])
        for checkpoint in (2, 3):
            add("Pass", rally=rally, role="monitor", checkpoint=checkpoint)
            add("Invitation", rally=rally, role="monitor", checkpoint=checkpoint)
        add("Route", rally=rally, pins={"1": [44.05, -72], "2": [44.19, -72]})
        add("Track", rally=rally, lines=[], waypoints=[["Cider mill", 44.05, -72]], metres=0, straight=False)
        Schema(old).bring_forward()

        def stored(model, field):
            return list(model.objects.using(old.alias).order_by("pk").values_list(field, flat=True))

        assert stored(Pass, "revoked") == [False, True]
        assert stored(Invitation, "ended") == ["", "cancelled"]
        assert stored(Rally, "trial") == [False, True, False]
        assert stored(Route, "names") == [{"1": "Cider mill"}]
