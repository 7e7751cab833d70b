from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_demos(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A rally of that name that someone made by hand has the address demo-rally."""
    rallies = apps.get_model("rally", "Rally").objects.using(schema_editor.connection.alias)
    rallies.filter(name="Demo rally", slug__regex=r"^demo(-[0-9]+)?$").update(trial=True)


def note_waypoint_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    routes = apps.get_model("rally", "Route").objects.using(database)
    tracks = apps.get_model("rally", "Track").objects.using(database)
    for rally, waypoints in tracks.values_list("rally", "waypoints"):
        name_at = {tuple(point): name for name, *point in waypoints}
        for route in routes.filter(rally=rally):
            names = {key: name_at.get(tuple(point)) for key, point in route.pins.items() if key.isdigit()}
            route.names = {key: name for key, name in names.items() if name}
            route.save(update_fields=["names"])


def end_jobs_at_removed_checkpoints(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    rallies, passes, invitations = (
        apps.get_model("rally", name).objects.using(database) for name in ("Rally", "Pass", "Invitation")
    )
    for rally, stops in rallies.values_list("pk", "cards_per_stop"):
        passes.filter(rally=rally, checkpoint__gt=len(stops)).update(revoked=True)
        invitations.filter(rally=rally, checkpoint__gt=len(stops)).update(ended="cancelled")


class Migration(migrations.Migration):
    dependencies = [
        ("rally", "0004_trials_and_ended_invitations"),
    ]

    operations = [
        migrations.RunPython(mark_demos, migrations.RunPython.noop),
        migrations.RunPython(note_waypoint_names, migrations.RunPython.noop),
        migrations.RunPython(end_jobs_at_removed_checkpoints, migrations.RunPython.noop),
    ]
