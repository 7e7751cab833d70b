import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("checkpoints", "0001_initial"), ("rally", "0002_stored_facts")]

    operations = [
        migrations.AddField(
            model_name="lotwinner",
            name="lot",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rally.drawnlot"
            ),
        ),
        migrations.AlterField(
            model_name="draw",
            name="reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("slot_taken", "That hand already has another card for this checkpoint"),
                    ("unknown_player", "No such player had signed in"),
                    ("hand_not_bought", "That hand wasn't bought"),
                    ("revoked_pass", "It came with a revoked pass"),
                    ("late", "It came in after the tie-break began, a lot was drawn or the result was out"),
                    ("not_due", "The rules give no such card"),
                    ("after_cut_off", "It was drawn at the finish after the cut-off"),
                    ("original_missing", "It corrects a card that hasn't arrived yet"),
                    ("other_checkpoint", "It corrects a card from another checkpoint"),
                    ("already_replaced", "It corrects a card that was already corrected"),
                    ("twin_removed", "It was recorded twice, and the other record was struck or moved"),
                ],
                max_length=20,
            ),
        ),
    ]
