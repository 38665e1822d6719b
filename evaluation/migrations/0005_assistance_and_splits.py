from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("evaluation", "0004_nested_releases")]

    operations = [
        migrations.AddField("release", "assisted_by", models.JSONField(default=dict)),
        migrations.AddField(
            "release",
            "split_by",
            models.CharField(choices=[("site", "By site"), ("page", "By page")], default="site", max_length=10),
        ),
        migrations.AddField("releasepage", "assisted_by", models.JSONField(default=list)),
        migrations.AddField("run", "assisted_on", models.PositiveIntegerField(default=0)),
        migrations.AddField("runpage", "assisted", models.BooleanField(default=False)),
    ]
