from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("segmentations", "0006_is_nested")]

    operations = [
        migrations.AddField("segmentation", "assisted_by", models.JSONField(default=list)),
        migrations.AddField("best", "assisted_by", models.JSONField(default=list)),
    ]
