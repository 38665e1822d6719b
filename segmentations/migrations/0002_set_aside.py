from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("segmentations", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="segmentation",
            name="is_set_aside",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
