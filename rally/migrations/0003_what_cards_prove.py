from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rally", "0002_stored_facts"),
    ]

    operations = [
        migrations.AddField(
            model_name="car",
            name="arrived_by_card",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="car",
            name="left_by_card",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="given_up",
            field=models.JSONField(default=list),
        ),
    ]
