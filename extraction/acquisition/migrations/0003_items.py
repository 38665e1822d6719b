from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("acquisition", "0002_domain_files"),
    ]

    operations = [
        migrations.AddField(model_name="acquiredpage", name="item", field=models.PositiveIntegerField(null=True)),
        migrations.AddField(model_name="acquiredpage", name="item_url", field=models.TextField(blank=True)),
        migrations.AddField(model_name="acquiredpage", name="notes", field=models.JSONField(default=list)),
    ]
