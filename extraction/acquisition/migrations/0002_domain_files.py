from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("acquisition", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="acquisition",
            name="domain_files",
            field=models.JSONField(default=dict),
        ),
    ]
