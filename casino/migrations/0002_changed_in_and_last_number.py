from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("casino", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="changed_in",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="last_number",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="changed_in",
            field=models.PositiveBigIntegerField(default=0),
        ),
    ]
