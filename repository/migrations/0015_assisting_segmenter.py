from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("repository", "0014_label_numbers")]

    operations = [
        migrations.AddField(
            "collection",
            "assisting_segmenter",
            models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="The editor starts from its blocks, except during a campaign with training, checks or gold "
                "pages. Such work is marked in every export, and this segmenter gets no rank on it.",
                max_length=100,
                verbose_name="assisting segmenter",
            ),
        )
    ]
