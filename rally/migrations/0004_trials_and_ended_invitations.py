import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rally", "0003_what_cards_prove"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="invitation",
            name="ended",
            field=models.CharField(
                blank=True, choices=[("used", "Used"), ("cancelled", "Cancelled")], max_length=10
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="form_key",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="invitation",
            name="used_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="rally",
            name="archived",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="rally",
            name="trial",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="route",
            name="names",
            field=models.JSONField(default=dict),
        ),
    ]
