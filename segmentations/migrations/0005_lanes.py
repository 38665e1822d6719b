from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("segmentations", "0004_points_once_a_page"),
    ]

    operations = [
        migrations.AddField(
            model_name="best",
            name="attempts",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="best",
            name="claimed_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="best",
            name="is_large",
            field=models.BooleanField(default=False),
        ),
    ]
