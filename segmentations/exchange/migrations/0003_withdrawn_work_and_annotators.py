from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("exchange", "0002_earlier_imports"),
    ]

    operations = [
        migrations.CreateModel(
            name="WithdrawnWork",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.AddField(
            model_name="importedsegmentation",
            name="annotator",
            field=models.JSONField(null=True),
        ),
    ]
