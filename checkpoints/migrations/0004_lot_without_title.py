import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("checkpoints", "0003_facts_from_wording")]

    operations = [
        migrations.RemoveConstraint(model_name="lotwinner", name="one_winner_per_lot"),
        migrations.RemoveField(model_name="lotwinner", name="prize"),
        migrations.AlterField(
            model_name="lotwinner",
            name="lot",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rally.drawnlot"
            ),
        ),
    ]
