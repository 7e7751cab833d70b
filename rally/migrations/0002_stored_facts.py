import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rally", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="car",
            name="has_cards",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="logentry",
            name="kind",
            field=models.CharField(
                blank=True, choices=[("new_card", "New Card"), ("published", "Published")], max_length=10
            ),
        ),
        migrations.AddField(
            model_name="payment",
            name="goods",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="payment",
            name="reverses",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reversed_by",
                to="rally.payment",
            ),
        ),
        migrations.AddField(
            model_name="rally",
            name="prize_settled",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="DrawnLot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=10)),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "rally",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drawn_lots",
                        to="rally.rally",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("rally", "kind", "number"), name="one_row_per_lot")
                ],
            },
        ),
    ]
