import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rally", "0007_a_rallys_form_key"),
    ]

    operations = [
        migrations.AddField(
            model_name="payment",
            name="batch",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="payment",
            name="sponsored",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="prize",
            name="sponsor",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="rally",
            name="cause",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="rally",
            name="early_until",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="rally",
            name="hands_in_car_fee",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="rally",
            name="late_car_fee",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="rally",
            name="late_hand_fee",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="rally",
            name="show_raised",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="payment",
            name="kind",
            field=models.CharField(
                choices=[
                    ("fee", "Fee"),
                    ("refund", "Refund"),
                    ("prize", "Prize"),
                    ("raffle", "50/50 prize"),
                    ("float", "Float"),
                ],
                default="fee",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("thing", "A thing, such as a shirt or a meal"),
                            ("raffle", "Tickets for a 50/50"),
                            ("donation", "A donation, of any amount"),
                        ],
                        default="thing",
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("price", models.PositiveIntegerField(default=0)),
                ("sizes", models.JSONField(default=list)),
                ("stock", models.PositiveIntegerField(null=True)),
                (
                    "included_for",
                    models.CharField(
                        blank=True,
                        choices=[("", "No"), ("car", "For each car"), ("player", "For each player")],
                        max_length=10,
                    ),
                ),
                ("included", models.PositiveSmallIntegerField(default=1)),
                ("for_sale", models.BooleanField(default=True)),
                ("share", models.PositiveSmallIntegerField(default=50)),
                ("removed", models.BooleanField(default=False)),
                (
                    "rally",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="items", to="rally.rally"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Charge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sale", models.UUIDField(default=uuid.uuid4)),
                ("sold_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("visitor", models.CharField(blank=True, max_length=100)),
                ("paid_by", models.CharField(blank=True, max_length=10)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("hand", "Hands"),
                            ("car", "Car fees"),
                            ("extra", "Extra cards"),
                            ("included", "Included with entry"),
                            ("item", "Items"),
                            ("donation", "Donations"),
                        ],
                        max_length=10,
                    ),
                ),
                ("letter", models.CharField(blank=True, max_length=1)),
                ("hand", models.PositiveSmallIntegerField(default=0)),
                ("number", models.PositiveBigIntegerField(default=0)),
                ("size", models.CharField(blank=True, max_length=20)),
                ("quantity", models.PositiveIntegerField(default=1)),
                ("terms", models.JSONField(default=dict)),
                ("price", models.BigIntegerField(default=0)),
                ("waived", models.BigIntegerField(default=0)),
                ("kept_from_pot", models.BigIntegerField(default=0)),
                ("handed_over", models.BooleanField(default=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("stands", "Stands"),
                            ("withdrawn", "Withdrawn"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="stands",
                        max_length=10,
                    ),
                ),
                (
                    "step",
                    models.CharField(
                        choices=[
                            ("sold", "Sold"),
                            ("withdrawn", "Withdrawn"),
                            ("reinstated", "Reinstated"),
                            ("cancelled", "Cancelled"),
                            ("repriced", "Repriced"),
                            ("waived", "Waiver changed"),
                            ("handed", "Tick changed"),
                            ("resized", "Size changed"),
                        ],
                        default="sold",
                        max_length=10,
                    ),
                ),
                ("by", models.CharField(max_length=150)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("form_key", models.UUIDField(null=True)),
                (
                    "car",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="charges",
                        to="rally.car",
                    ),
                ),
                (
                    "rally",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="charges", to="rally.rally"
                    ),
                ),
                (
                    "reverses",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reversed_by",
                        to="rally.charge",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="charges",
                        to="rally.item",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="payment",
            name="item",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="payouts",
                to="rally.item",
            ),
        ),
    ]
