from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("segmentations", "0005_lanes"),
    ]

    operations = [
        migrations.AddField(
            model_name="segmentation",
            name="is_nested",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
