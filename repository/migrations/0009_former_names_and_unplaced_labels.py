from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("repository", "0008_judge_captures"),
    ]

    operations = [
        migrations.AddField(
            model_name="category",
            name="former_names",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="label",
            name="is_unplaced",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
