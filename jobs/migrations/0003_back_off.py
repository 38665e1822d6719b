from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0002_dismissed"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="failures",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="job",
            name="retry_at",
            field=models.DateTimeField(null=True),
        ),
    ]
